from medrules.check.fact_examples import examples_of
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.fact_types import fact_types
from medrules.engine import Analysis, Event
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Location, Witness
from medrules.model.results import Fact
from medrules.testing.fact_answers import stated


def find(profile: CheckedProfile) -> Findings:
    reported: set[tuple[Location, Location]] = set()
    for fact_type in fact_types(profile.sources.rules):
        rules = [rule for rule in profile.sources.rules if rule.kind == "fact" and rule.type == fact_type]
        if len(rules) < 2 or not any(profile.examines(rule.at.path) for rule in rules):
            continue
        for text in examples_of(profile, fact_type):
            analysis = profile.extractor.analyse(text)
            for winner in _anchors(analysis, fact_type):
                assert winner.at
                other = profile.extractor.analyse(text, without=[winner.at])
                for loser in _anchors(other, fact_type):
                    is_rival = (loser.start, loser.end) == (
                        winner.start,
                        winner.end,
                    ) and loser.rule != winner.rule
                    if not (is_rival and loser.at) or (winner.at, loser.at) in reported:
                        continue
                    gives, otherwise = _facts(analysis, winner), _facts(other, loser)
                    if gives and otherwise and _disagree(gives[0], otherwise[0]):
                        reported.add((winner.at, loser.at))
                        yield LINT.finding(
                            tr(
                                "rules {rule} and {other} read the same words differently",
                                rule=winner.rule,
                                other=loser.rule,
                            ),
                            loser.at if profile.examines(loser.at.path) else winner.at,
                            tr("the first written wins: narrow one of them with a context"),
                            [winner.at, loser.at],
                            witness=Witness(text, stated(gives), stated(otherwise), winner.at),
                        )


def _anchors(analysis: Analysis, fact_type: str) -> list[Event]:
    return [event for event in analysis.events if (event.kind, event.detail) == ("fact", fact_type)]


def _facts(analysis: Analysis, anchor: Event) -> list[Fact]:
    return [
        fact for fact in analysis.facts if fact.rule == anchor.rule and fact.start <= anchor.start < fact.end
    ]


def _disagree(one: Fact, other: Fact) -> bool:
    """A slot that only one of them fills is no disagreement."""
    shared = one.slots.keys() & other.slots.keys()
    return one.modality != other.modality or any(
        one.slots[name].value != other.slots[name].value for name in shared
    )


_RULES = """\
fact drinks -> drinking:
    slot status
    "飲酒" {}set status = "current"
    example "飲酒あり" gives "status=current"

fact abstains -> drinking:
    "飲酒" before "なし" set status = "never"
    example "飲酒なし" gives "status=never"
"""
LINT = Lint(
    "MR702",
    "fact-conflict",
    "warning",
    deferred(
        "Two rules for one type of fact match the same words in an example, and give different answers."
    ),
    ExampleProject(_RULES.format("")),
    ExampleProject(_RULES.format('before "あり" ')),
    find,
    reads="rules",
)
