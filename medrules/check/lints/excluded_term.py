from msgspec.structs import replace

from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.surfaces import is_starter, surfaces_of
from medrules.dsl.clauses import Drop
from medrules.dsl.marks import marked
from medrules.lexicon.edit import EXCLUDED_TERMS
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Witness


def find(profile: CheckedProfile) -> Findings:
    suppressions = {word.at for word in profile.sources.lists.get(EXCLUDED_TERMS, ())}
    drops = [
        (rule, clause, profile.speller.spellings(clause.pattern))
        for rule, clause in profile.clauses()
        if isinstance(clause, Drop) and not clause.contexts
    ]
    keys = {key for _, _, spellings in drops for key in spellings if key}
    for lexicon in profile.sources.lexicons:
        for surface in (
            surfaces_of(profile.sources, lexicon, keys) if lexicon.path not in profile.imported else ()
        ):
            for rule, clause, spellings in drops:
                if (spelling := spellings.get(surface.key)) and surface.concept.label in rule.targets:
                    starter = is_starter(lexicon, surface.concept)
                    if starter and spelling.at in suppressions:
                        break
                    finding = LINT.finding(
                        tr(
                            "{surface} is a term, but rule {rule} always drops it",
                            surface=quote(surface.text),
                            rule=rule.name,
                        ),
                        profile.place_of(surface),
                        tr("remove the term or the exclusion")
                        + tr("; to suppress a starter term, add it to the list {name}", name=EXCLUDED_TERMS)
                        * starter,
                        [spelling.at, clause.at],
                        severity="warning" if starter else "error",
                    )
                    analysis = profile.extractor.analyse(surface.text)
                    if any(event.kind == "excluded" and event.at == clause.at for event in analysis.events):
                        gives = marked(surface.text, analysis.mentions)
                        witness = Witness(surface.text, gives, f"[{surface.text}]", clause.at)
                        finding = replace(finding, witness=witness)
                    yield finding
                    break


_RULES = 'exclude everyday:\n    drop "発症"{}\n'
LINT = Lint(
    "MR302",
    "excluded-term",
    "error",
    deferred(
        "A term is both listed and always dropped. A word in the list `excluded-terms` is the way to "
        "suppress a starter or imported term, and is not reported; another exclusion of a starter term is a "
        "warning."
    ),
    ExampleProject(_RULES.format(' | "不穏"'), "concepts:\n  - {id: a, name: 不穏}\n"),
    ExampleProject(_RULES.format(""), "concepts:\n  - {id: a, name: 不穏}\n"),
    find,
)
