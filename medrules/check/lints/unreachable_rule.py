from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    for verdict, loss, winner, _ in each(subject, LINT):
        what = "this clause" if verdict.at == loss.loser.at else "this alternative"
        message = (
            f"{what} of {loss.loser.rule.name} can never give {loss.loser.outcome}: "
            f"{winner} takes all that it matches, and gives {loss.winner.outcome}"
        )
        yield report(subject, LINT, verdict, message, "move it above the other, or remove it")


_ANY = "modality any-predicate:\n    positive when pos(動詞, 形容詞)\n"
_IMPERATIVE = "modality order:\n    general when pos(動詞) and form(命令形)\n"
LINT = Lint(
    "MR106",
    "unreachable-rule",
    "error",
    "Earlier clauses match everything that a clause does, and give something else.",
    Files(f"{_ANY}\n{_IMPERATIVE}"),
    Files(f"{_IMPERATIVE}\n{_ANY}"),
    find,
    "rules",
)
