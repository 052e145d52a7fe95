from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.marking import quote
from medrules.check.subject import Subject
from medrules.check.usage import cue_words, usage
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    used = usage(subject)
    fired = {at for _, at in used.fired}
    for (rival, at), winners in used.beaten.items():
        # A clause that always loses speaks for its words.
        if at in fired or (at != rival.at and rival.at not in fired):
            continue
        word = next((it.text for it in cue_words(subject, rival) if it.at == at), None)
        what = (
            f"{quote(word)} in rule {rival.rule.name}" if word else f"this clause of rule {rival.rule.name}"
        )
        names = [
            "another of its clauses" if it == rival.rule.name else it for it, _ in winners.most_common(3)
        ]
        times = f"{winners.total():,} time{'s' * (winners.total() != 1)}"
        message = f"{what} matches {times} and always loses, to {', '.join(names)}"
        hint = "move it above the other if it should win, or remove it"
        yield LINT.finding(message, at, hint)


_RULES = (
    'modality ruled-out:\n    negation when "否定"\n\nmodality doubt:\n    suspicion when "否定できない"\n'
)
LINT = Lint(
    "MR502",
    "always-overridden",
    "note",
    "With `--corpus`: a clause or a cue word matches, and each time a longer or earlier match wins.",
    Files(_RULES, corpus="肺炎は否定できない"),
    Files(_RULES, corpus="肺炎は否定できない。肺炎は否定された"),
    find,
    "corpus",
)
