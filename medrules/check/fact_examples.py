"""The sentences on which the lints try fact rules."""

from medrules.check.profile import CheckedProfile
from medrules.dsl.marks import read_marks


def examples_of(profile: CheckedProfile, fact_type: str) -> list[str]:
    rules = (rule for rule in profile.sources.rules if rule.kind == "fact" and rule.type == fact_type)
    return [read_marks(example.text)[0] for rule in rules for example in rule.examples if not example.counter]
