from collections import defaultdict
from collections.abc import Iterator

from medrules.check.arenas import Rival, rivals
from medrules.check.lint import Files, Lint
from medrules.check.marking import quote_some
from medrules.check.subject import Subject
from medrules.check.usage import cue_words, usage
from medrules.dsl.syntax import Word
from medrules.model.diagnostics import Diagnostic, Location


def find(subject: Subject) -> Iterator[Diagnostic]:
    used = usage(subject)
    seen = used.fired | used.beaten.keys()
    corpus = f"{used.documents:,} document{'s' * (used.documents != 1)}"
    hint = "keep it if other notes need it; `medrules explain` shows why a sentence does not match"
    by_rule: dict[Location, list[Rival]] = defaultdict(list)
    for rival in rivals(subject).values():
        by_rule[rival.rule.at].append(rival)
    matched = {at for _, at in seen}
    idle_words: dict[tuple[str, int], dict[Location, Word]] = defaultdict(dict)
    for at, clauses in by_rule.items():
        name = clauses[0].rule.name
        if not any((it, it.at) in seen for it in clauses):
            yield LINT.finding(f"rule {name} never fires in {corpus}", at, hint)
            continue
        for rival in clauses:
            if (rival, rival.at) not in seen:
                yield LINT.finding(f"this clause of rule {name} never fires in {corpus}", rival.at, hint)
                continue
            for word in cue_words(subject, rival):
                if word.at not in matched:
                    idle_words[word.at.path, word.at.line][word.at] = word
    for words in idle_words.values():
        listed = quote_some([word.text for word in words.values()], len(words))
        yield LINT.finding(f"never a cue in {corpus}: {listed}", min(words), hint)


_RULES = 'modality absent:\n    negation when "なし"{}\n'
LINT = Lint(
    "MR501",
    "never-fires",
    "note",
    "With `--corpus`: a rule, a clause or a cue word has no effect anywhere in the corpus, and never loses "
    "to another either. A clause that matches only where there is no mention counts as not firing.",
    Files(_RULES.format(' | "皆無"'), corpus="肺炎なし"),
    Files(_RULES.format(""), corpus="肺炎なし"),
    find,
    "corpus",
)
