from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.clauses import Heading, Match, Sets, When


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        first, _ = conflict.names
        winner, loser = conflict.winner, conflict.loser
        does = (
            f"gives {winner.outcome}"
            if isinstance(winner.written, When | Sets | Match | Heading)
            else f"says `{winner.outcome}`"
        )
        what = "a clause" if conflict.at == loser.at else "an alternative"
        when = " as the first cue" * conflict.shadowing.only_when_first
        message = f"{what} of rule {loser.rule.name} can never win{when}: "
        message += f"{first} takes all that it matches, and {does}"
        yield report(profile, LINT, conflict, message, "put the narrower one first, or remove it")


_ANY = "modality any-predicate:\n    positive when pos(動詞, 形容詞)\n"
_CONDITION = """\
modality condition:
    general when pos(動詞) and form(仮定形)
    example "[肺炎](general)があれば入院する"
"""
LINT = Lint(
    "MR106",
    "unreachable-rule",
    "error",
    "Earlier clauses match everything that a clause does, and give something else.",
    ExampleProject(f"{_ANY}\n{_CONDITION}"),
    ExampleProject(f"{_CONDITION}\n{_ANY}"),
    find,
    reads="rules",
)
