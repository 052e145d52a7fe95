from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.clauses import Heading, Match, Sets, When
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        first, _ = conflict.names
        winner, loser = conflict.winner, conflict.loser
        does = (
            tr("gives {outcome}", outcome=winner.outcome)
            if isinstance(winner.written, When | Sets | Match | Heading)
            else tr("says `{outcome}`", outcome=winner.outcome)
        )
        what = tr("a clause") if conflict.at == loser.at else tr("an alternative")
        when = tr(" as the first cue") * conflict.shadowing.only_when_first
        message = tr(
            "{what} of rule {name} can never win{when}: {first} takes all that it matches, and {does}",
            what=what,
            name=loser.rule.name,
            when=when,
            first=first,
            does=does,
        )
        yield report(profile, LINT, conflict, message, tr("put the narrower one first, or remove it"))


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
    deferred("Earlier clauses match everything that a clause does, and give something else."),
    ExampleProject(f"{_ANY}\n{_CONDITION}"),
    ExampleProject(f"{_CONDITION}\n{_ANY}"),
    find,
    reads="rules",
)
