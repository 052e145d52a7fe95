"""What `check` and `test` do with a project's definitions."""

from collections.abc import Collection, Iterator

from medrules.dsl.fact_types import fact_types
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError, suggest
from medrules.project.sources import Sources
from medrules.study.cohort import patient_rows
from medrules.study.conditions import Condition, Criterion, criteria
from medrules.study.definitions import LINT, definition_paths, read_definition
from medrules.study.evidence import Selector
from medrules.study.notes import Note, extracted
from medrules.testing.outcomes import Outcome, outcome

FACTS_PROFILE = "full"


def sources_for(conditions: Collection[Condition], sources: Sources) -> Sources:
    """`default` finds no facts, so conditions on facts run under the profile that does."""
    needs_more = sources.name == "default" and any(condition.uses_facts for condition in conditions)
    has_more = FACTS_PROFILE in sources.project.config.profiles
    return sources.reload(FACTS_PROFILE) if needs_more and has_more else sources


def check_definitions(sources: Sources) -> Iterator[Diagnostic]:
    for path in sorted(definition_paths(sources.project).values()):
        try:
            condition = read_definition(sources.project, path)
        except MedrulesError as error:
            yield from error.diagnostics
        else:
            yield from idle_criteria(condition, sources_for([condition], sources))


def idle_criteria(condition: Condition, sources: Sources) -> Iterator[Diagnostic]:
    """The criteria that no note could meet under this profile."""
    for criterion in criteria(condition.clause):
        for message, hint in _faults(criterion, sources):
            yield Diagnostic(LINT, message, criterion.at or Location("--code"), hint, "warning")


def _faults(criterion: Criterion, sources: Sources) -> Iterator[tuple[str, str]]:
    concepts = [concept for lexicon in sources.lexicons for concept in lexicon.concepts]
    for codes in criterion.codes:
        if not any(codes.holds(concept.codes) for concept in concepts):
            written = "-".join(dict.fromkeys([codes.low, codes.high]))
            yield (
                tr("no term has the code {written}", written=written),
                tr("check the code, or import the disease master"),
            )
    types = fact_types(sources.rules)
    if criterion.fact and criterion.fact not in types:
        yield (
            tr("profile {name} finds no fact {fact}", name=sources.name, fact=criterion.fact),
            suggest(criterion.fact, types),
        )
    for test in criterion.where if criterion.fact in types else ():
        if test.slot not in types[criterion.fact]:
            yield (
                tr("{fact} has no slot {slot}", fact=criterion.fact, slot=test.slot),
                suggest(test.slot, types[criterion.fact]),
            )
    sections = {rule.name for rule in sources.rules if rule.kind == "section"}
    for name in criterion.sections:
        if name not in sections:
            yield tr("there is no section {name}", name=name), suggest(name, sections)


def run_examples(extractor: Extractor, only: Collection[str] | None = None) -> Iterator[Outcome]:
    sources = extractor.sources
    for path in sorted(definition_paths(sources.project).values()):
        if only is not None and path not in only:
            continue
        condition = read_definition(sources.project, path)
        chosen = Extractor(sources_for([condition], sources)) if condition.uses_facts else extractor
        selector = Selector([condition], chosen.sources)
        for example in condition.examples:
            days, texts = zip(*example.notes, strict=True)
            notes = [
                Note("", day, "", result)
                for day, result in zip(days, extracted(chosen, iter(texts)), strict=True)
            ]
            [row] = patient_rows(notes, selector)
            actual = row.status + (f" ({', '.join(row.reasons)})" if row.reasons else "")
            problem = "" if row.status == example.status else tr("the patient gets another status")
            yield outcome(example.at, condition.name, " ".join(texts), example.status, actual, problem, False)
