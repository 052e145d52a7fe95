from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    for verdict, loss, winner, _ in each(subject, LINT):
        message = (
            f"a clause of rule {loss.loser.rule.name} can never win: {winner} already does all that it does"
        )
        yield report(subject, LINT, verdict, message, "remove it, or narrow the earlier one")


_NOUN = "concat noun:\n    join left pos(名詞)\n"
LINT = Lint(
    "MR107",
    "subsumed-rule",
    "error",
    "Earlier clauses match everything that a clause does, and give the same. Editing it would change "
    "nothing.",
    Files(_NOUN + "\nconcat number:\n    join left pos(名詞-数詞)\n"),
    Files(_NOUN),
    find,
    "rules",
)
