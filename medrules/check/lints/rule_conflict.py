from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        message = conflict.gives(conflict.winner.outcome, conflict.loser.outcome)
        hint = tr("remove the word from one of them, or give the first a context")
        yield report(profile, LINT, conflict, message, hint)


_RULES = 'section past-history:\n    heading "既往歴"{}\n\nsection history:\n    heading "病歴"\n'
LINT = Lint(
    "MR105",
    "rule-conflict",
    "error",
    deferred(
        "One word is the heading of two sections, is matched under two labels, or both begins and continues "
        "a phrase."
    ),
    ExampleProject(_RULES.format(' | "病歴"')),
    ExampleProject(_RULES.format("")),
    find,
    reads="rules",
)
