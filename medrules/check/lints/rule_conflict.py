from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    for verdict, loss, winner, loser in each(subject, LINT):
        message = (
            f"{verdict.words} gives {loss.winner.outcome} in {winner} and {loss.loser.outcome} in {loser}"
        )
        hint = "remove the word from one of them, or give the first a context"
        yield report(subject, LINT, verdict, f"{message}; the first wins", hint)


_RULES = 'section past-history:\n    heading "既往歴"{}\n\nsection history:\n    heading "病歴"\n'
LINT = Lint(
    "MR105",
    "rule-conflict",
    "error",
    "One word is the heading of two sections, is matched under two labels, or both begins and continues a "
    "phrase.",
    Files(_RULES.format(' | "病歴"')),
    Files(_RULES.format("")),
    find,
    "rules",
)
