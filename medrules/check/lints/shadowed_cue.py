from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        first, second = conflict.names
        winner, loser = conflict.winner, conflict.loser
        how = "a longer match" if conflict.shadowing.longer else "an earlier clause"
        does = f"gives {winner.outcome}" if winner.is_cue else f"says `{winner.outcome}`"
        message = f"{conflict.words} never gives {loser.outcome} in {second}: {how} in {first} {does}"
        if conflict.shadowing.only_when_first:
            message = f"{first} skips {conflict.words} before it can give {loser.outcome} in {second}"
        hint = (
            "write the whole phrase as the cue"
            if conflict.shadowing.longer
            else "put the cue above that clause"
        )
        yield report(profile, LINT, conflict, message, f"{hint}, or remove it")


_ANY_VERB = "modality any-verb:\n    positive when pos(動詞)\n"
_GONE = 'modality gone:\n    negation when "消える"\n'
LINT = Lint(
    "MR102",
    "shadowed-cue",
    "error",
    "A cue word can never win: an earlier catch-all, `skip` or `stop` takes it, an earlier cue of another "
    "scope decides first, or a longer cue matches wherever its context holds.",
    ExampleProject(f"{_ANY_VERB}\n{_GONE}"),
    ExampleProject(f"{_GONE}\n{_ANY_VERB}"),
    find,
    reads="rules",
)
