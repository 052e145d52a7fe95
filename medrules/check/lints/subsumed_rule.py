from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        name = conflict.loser.rule.name
        first, _ = conflict.names
        message = tr(
            "a clause of rule {name} can never win: {first} already does all that it does",
            name=name,
            first=first,
        )
        yield report(profile, LINT, conflict, message, tr("remove it, or narrow the earlier one"))


_NOUN = "concat noun:\n    join left pos(名詞)\n"
LINT = Lint(
    "MR107",
    "subsumed-rule",
    "error",
    deferred(
        "Earlier clauses match everything that a clause does, and give the same. Editing it would change "
        "nothing."
    ),
    ExampleProject(_NOUN + "\nconcat number:\n    join left pos(名詞-数詞)\n"),
    ExampleProject(_NOUN),
    find,
    reads="rules",
)
