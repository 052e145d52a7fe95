from medrules.check.fact_examples import examples_of
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.fact_types import fact_types, slots_filled
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Witness
from medrules.testing.fact_answers import stated


def find(profile: CheckedProfile) -> Findings:
    sources = profile.sources
    filled = {
        (rule.type, slot.text)
        for rule in profile.loaded.rules
        for clause in rule.clauses
        for slot in slots_filled(clause, sources.patterns)
    }
    for name, slots in fact_types(sources.rules).items():
        for slot, declared in slots.items():
            if (name, slot) not in filled and profile.examines(declared.at.path):
                hint = tr(
                    'capture it with ({slot}: PATTERN), or add set {slot} = "value" to a clause', slot=slot
                )
                witness = _witness(profile, name, slot)
                yield LINT.finding(
                    tr("no clause fills the slot {slot} of {name}", slot=slot, name=name),
                    declared.at,
                    hint,
                    witness=witness,
                )


def _witness(profile: CheckedProfile, fact_type: str, slot: str) -> Witness | None:
    for text in examples_of(profile, fact_type):
        if facts := [fact for fact in profile.extractor.facts(text) if fact.type == fact_type][:1]:
            return Witness(text, f"{stated(facts)} {slot}=none", f"{stated(facts)} {slot}=…")
    return None


_RULE = """\
fact pain-score -> pain:
    slot score number
    slot scale
    {} (score: /[0-9]+/)
    example "NRS5" gives "score=5"
"""
LINT = Lint(
    "MR701",
    "unfillable-slot",
    "warning",
    deferred(
        "A type of fact declares a slot that no clause captures or sets. The witness is one of its examples."
    ),
    ExampleProject(_RULE.format('"NRS"')),
    ExampleProject(_RULE.format('(scale: "NRS")')),
    find,
    reads="rules",
)
