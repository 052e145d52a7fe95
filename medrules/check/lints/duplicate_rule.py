from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    for verdict, _, winner, loser in each(subject, LINT):
        message = f"{winner} and {loser} have the same clause, so the second can never win"
        yield report(subject, LINT, verdict, message, "remove one")


_RULE = 'exclude institution:\n    drop before "内科" | "外科"\n'
LINT = Lint(
    "MR108",
    "duplicate-rule",
    "error",
    "A clause repeats an earlier one, perhaps in another order, in another width, or through a list.",
    Files(_RULE + '\nexclude department:\n    drop before "外科" | "内科"\n'),
    Files(_RULE),
    find,
    "rules",
)
