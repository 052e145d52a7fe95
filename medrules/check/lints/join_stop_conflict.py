from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        first, second = conflict.names
        winner, loser = conflict.winner, conflict.loser
        # `stop right X` above `join X` is how a rule says "only on the left".
        if winner.rule is loser.rule and len(winner.contests) < len(loser.contests):
            continue
        message = tr(
            "{first} says `{does}` to {words}, and {second} `{other}`; the first wins",
            first=first,
            does=winner.written.keyword,
            words=conflict.words,
            second=second,
            other=loser.written.keyword,
        )
        hint = tr("remove one, or put the narrower clause first and give it a context")
        yield report(profile, LINT, conflict, message, hint)


_RULES = 'concat trailing:\n    join right "像" | "後"\n\nconcat time-word:\n    stop "前"{}\n'
LINT = Lint(
    "MR103",
    "join-stop-conflict",
    "error",
    deferred(
        "Concat clauses both join and stop at the same word on the same side, so the later one has no effect "
        "there. A `stop` for some words above a `join` for a whole class, or the reverse, is intended."
    ),
    ExampleProject(_RULES.format(' | "後"')),
    ExampleProject(_RULES.format(' | "後"').replace('"像" | "後"', '"像"')),
    find,
    reads="rules",
)
