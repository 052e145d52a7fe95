from collections.abc import Callable, Iterable, Iterator

from medrules.check.lint import Files, Lint
from medrules.check.marking import quote
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.check.words import is_matched_list, removal
from medrules.dsl import syntax
from medrules.dsl.syntax import Word
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    key = subject.sources.normaliser.key
    for name, words in subject.sources.lists.items() if subject.rules_changed else ():
        if is_matched_list(name):
            own = (word for word in words if word.at.path not in subject.passed_over)
            yield from _repeats(subject, own, key, f"the list {name}")
    for _, pattern in subject.patterns():
        for part in syntax.walk(pattern):
            if isinstance(part, syntax.Choice):
                yield from _repeats(
                    subject, (it for it in part.items if isinstance(it, Word)), key, "this choice"
                )
    for lexicon in subject.lexicons:
        # Variants that only fold alike stay: systems that a lexicon is exported to do not fold.
        for concept in (it for it in lexicon.concepts if len(set(it.surfaces)) <= len(it.variants)):
            for text in {it for it in concept.variants if concept.surfaces.count(it) > 1}:
                at = subject.place(lexicon, concept, text)
                yield LINT.finding(f"this entry has {quote(text)} twice", at, "remove one")
    for verdict, _, winner, loser in each(subject, LINT) if subject.rules_changed else ():
        message = f"{verdict.words} is a cue in {winner} and again, to the same effect, in {loser}"
        yield report(subject, LINT, verdict, message, "remove one")


def _repeats(
    subject: Subject, words: Iterable[Word], key: Callable[[str], str], where: str
) -> Iterator[Diagnostic]:
    seen: dict[str, Word] = {}
    for word in words:
        first = seen.setdefault(key(word.text), word)
        if first is word:
            continue
        spelt = "" if first.text == word.text else f" as {quote(first.text)}, which folds alike"
        # Another profile may have only one of two files, or fold differently.
        safe = first.at.path == word.at.path and not spelt
        fix = removal(subject, word.at, word.text) if safe else None
        yield LINT.finding(
            f"{quote(word.text)} is already in {where}{spelt}", word.at, "remove one", [first.at], fix=fix
        )


_RULES = 'list absent = "なし" "陰性"{}\n\nmodality absent:\n    negation when @absent\n'
LINT = Lint(
    "MR205",
    "repeated-word",
    "warning",
    "A word stands twice in one list, choice or entry, or is a cue with the same effect in two clauses. "
    "Removing it from one place would then change nothing.",
    Files(_RULES.format(' "なし"')),
    Files(_RULES.format("")),
    find,
    fixes="Removes an exact repeat within one list or choice of one file.",
)
