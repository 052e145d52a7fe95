from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        first, second = conflict.names
        winner, loser = conflict.winner, conflict.loser
        how = tr("a longer match") if conflict.shadowing.longer else tr("an earlier clause")
        does = (
            tr("gives {outcome}", outcome=winner.outcome)
            if winner.is_cue
            else tr("says `{outcome}`", outcome=winner.outcome)
        )
        message = tr(
            "{words} never gives {outcome} in {second}: {how} in {first} {does}",
            words=conflict.words,
            outcome=loser.outcome,
            second=second,
            how=how,
            first=first,
            does=does,
        )
        if conflict.shadowing.only_when_first:
            message = tr(
                "{first} skips {words} before it can give {outcome} in {second}",
                first=first,
                words=conflict.words,
                outcome=loser.outcome,
                second=second,
            )
        hint = (
            tr("write the whole phrase as the cue, or remove it")
            if conflict.shadowing.longer
            else tr("put the cue above that clause, or remove it")
        )
        yield report(profile, LINT, conflict, message, hint)


_ANY_VERB = "modality any-verb:\n    positive when pos(動詞)\n"
_GONE = 'modality gone:\n    negation when "消える"\n'
LINT = Lint(
    "MR102",
    "shadowed-cue",
    "error",
    deferred(
        "A cue word can never win: an earlier catch-all, `skip` or `stop` takes it, an earlier cue of "
        "another scope decides first, or a longer cue matches wherever its context holds."
    ),
    ExampleProject(f"{_ANY_VERB}\n{_GONE}"),
    ExampleProject(f"{_GONE}\n{_ANY_VERB}"),
    find,
    reads="rules",
)
