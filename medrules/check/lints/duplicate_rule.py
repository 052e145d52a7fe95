from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        first, second = conflict.names
        message = tr(
            "{first} and {second} have the same clause, so the second can never win",
            first=first,
            second=second,
        )
        yield report(profile, LINT, conflict, message, tr("remove one"))


_RULE = 'exclude institution:\n    drop before "内科" | "外科"\n'
LINT = Lint(
    "MR108",
    "duplicate-rule",
    "error",
    deferred(
        "A clause repeats an earlier one, perhaps in another order, in another width, or through a list."
    ),
    ExampleProject(_RULE + '\nexclude department:\n    drop before "外科" | "内科"\n'),
    ExampleProject(_RULE),
    find,
    reads="rules",
)
