from collections.abc import Callable, Iterable
from itertools import groupby
from operator import attrgetter

from medrules.check.conflicts import conflicts_for, report
from medrules.check.fixes import removal
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile, is_matched_list
from medrules.check.quoting import quote
from medrules.dsl import syntax
from medrules.dsl.syntax import Word
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    key = profile.key
    for name, words in profile.sources.lists.items() if profile.rules_changed else ():
        # A word may stand in several rows of a table, and head another.
        if rows := profile.sources.rows.get(name):
            for under, row in groupby(rows, attrgetter("under")):
                yield from _repeats(
                    profile,
                    (Word(word.text, word.at) for word in row),
                    key,
                    tr("the row {under}", under=under),
                )
        elif is_matched_list(name):
            examined = (word for word in words if word.at.path not in profile.skipped)
            yield from _repeats(profile, examined, key, tr("the list {name}", name=name))
    for _, pattern in profile.patterns():
        for part in syntax.walk(pattern):
            if isinstance(part, syntax.Choice):
                yield from _repeats(
                    profile, (item for item in part.items if isinstance(item, Word)), key, tr("this choice")
                )
    for lexicon in profile.lexicons:
        # Variants that only fold alike stay: systems that a lexicon is exported to do not fold.
        for concept in (
            concept for concept in lexicon.concepts if len(set(concept.surfaces)) <= len(concept.variants)
        ):
            for text in {variant for variant in concept.variants if concept.surfaces.count(variant) > 1}:
                at = profile.place(lexicon, concept, text)
                yield LINT.finding(tr("this entry has {text} twice", text=quote(text)), at, tr("remove one"))
    for conflict in conflicts_for(profile, LINT) if profile.rules_changed else ():
        first, second = conflict.names
        message = tr(
            "{words} is a cue in {first} and again, to the same effect, in {second}",
            words=conflict.words,
            first=first,
            second=second,
        )
        yield report(profile, LINT, conflict, message, tr("remove one"))


def _repeats(
    profile: CheckedProfile, words: Iterable[Word], key: Callable[[str], str], where: str
) -> Findings:
    seen: dict[str, Word] = {}
    for word in words:
        first = seen.setdefault(key(word.text), word)
        if first is word:
            continue
        spelt = (
            "" if first.text == word.text else tr(" as {first}, which folds alike", first=quote(first.text))
        )
        # Another profile may have only one of two files, or fold differently.
        safe = first.at.path == word.at.path and not spelt
        fix = removal(profile, word.at, word.text) if safe else None
        yield LINT.finding(
            tr("{word} is already in {where}{spelt}", word=quote(word.text), where=where, spelt=spelt),
            word.at,
            tr("remove one"),
            [first.at],
            fix=fix,
        )


_RULES = 'list absent = "なし" "陰性"{}\n\nmodality absent:\n    negation when @absent\n'
LINT = Lint(
    "MR205",
    "repeated-word",
    "warning",
    deferred(
        "A word stands twice in one list, choice or entry, or is a cue with the same effect in two clauses. "
        "Removing it from one place would then change nothing."
    ),
    ExampleProject(_RULES.format(' "なし"')),
    ExampleProject(_RULES.format("")),
    find,
    fixes=deferred("Removes an exact repeat within one list or choice of one file."),
)
