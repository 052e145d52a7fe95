from bisect import bisect_right

from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.surfaces import Surface, surfaces_of
from medrules.lexicon.codes import ICD10, base_system, is_icd10, normal_code
from medrules.lexicon.model import Concept
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Witness

# The first category of each chapter of ICD-10.
_CHAPTERS = [
    "A00",
    "C00",
    "D50",
    "E00",
    "F00",
    "G00",
    "H00",
    "H60",
    "I00",
    "J00",
    "K00",
    "L00",
    "M00",
    "N00",
    "O00",
    "P00",
    "Q00",
    "R00",
    "S00",
    "U00",
    "V01",
    "Z00",
]


def find(profile: CheckedProfile) -> Findings:
    local = {
        (surface.key, surface.concept.label): surface
        for surface in reversed(profile.surfaces)
        if surface.concept.codes.get(ICD10)
        and not surface.is_starter
        and surface.lexicon.path not in profile.imported
    }
    keys = {key for key, _ in local}
    reported = set()
    for lexicon in profile.sources.lexicons if keys else ():
        for other in surfaces_of(profile.sources, lexicon, keys):
            surface = local.get((other.key, other.concept.label))
            if (
                not surface
                or surface.lexicon is lexicon
                or lexicon.from_corpus
                or surface.concept.id in reported
            ):
                continue
            chapters = _chapters(surface.concept), _chapters(other.concept)
            if all(chapters) and set.isdisjoint(*chapters) and (finding := _try(profile, surface, other)):
                reported.add(surface.concept.id)
                yield finding


def _chapters(concept: Concept) -> set[int]:
    """More than one for a pair of codes, such as a dagger and an asterisk."""
    codes = (
        code for system, code in concept.codes.items() if base_system(system) == ICD10 and is_icd10(code)
    )
    return {bisect_right(_CHAPTERS, normal_code(ICD10, code)) for code in codes}


def _try(profile: CheckedProfile, surface: Surface, other: Surface) -> Diagnostic | None:
    code, overridden = surface.concept.codes[ICD10], other.concept.codes.get(ICD10)
    concept = profile.extractor.terms.concept(surface.key, surface.concept.label, "exact")
    if not (overridden and concept and concept.id == surface.concept.id and concept.codes.get(ICD10) == code):
        return None
    text, at = surface.text.strip(), profile.place(surface.lexicon, surface.concept, code)
    witness = Witness(text, f"[{text}]({ICD10}={code})", f"[{text}]({ICD10}={overridden})", at)
    is_found = any(mention.text == text for mention in profile.extractor(text))
    return LINT.finding(
        tr(
            "{text} has the code {code} here, and overrides {overridden}, which is in another chapter",
            text=quote(text),
            code=code,
            overridden=overridden,
        ),
        at,
        tr("correct the code, or allow this if the change is meant"),
        [profile.place(other.lexicon, other.concept, overridden)],
        witness=witness if is_found else None,
    )


_ENTRY = 'concepts:\n  - {{id: {}, name: 胃炎, codes: {{icd10: "{}"}}}}\n'
_OVERRIDDEN = "lexicons/ward.yaml", _ENTRY.format("b", "K297")
LINT = Lint(
    "MR310",
    "code-chapter",
    "warning",
    deferred(
        "An entry of yours overrides the ICD-10 code that a later lexicon gives the same term, with a code "
        "from another chapter. That is usually a mistyped letter, and it moves patients out of a search by "
        "code."
    ),
    ExampleProject(lexicon=_ENTRY.format("a", "J295"), other=_OVERRIDDEN),
    ExampleProject(lexicon=_ENTRY.format("a", "K295"), other=_OVERRIDDEN),
    find,
)
