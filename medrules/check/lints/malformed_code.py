import re
import unicodedata

from medrules.check.fixes import respelling
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.lexicon.codes import ICD10, SHAPES, base_system
from medrules.messages import deferred, tr

_EXPECTED = {
    ICD10: deferred("a letter and 2 to 4 digits, as in J189"),
    "ssk": deferred("7 digits; Excel drops leading zeros"),
    "medis": deferred("8 digits"),
    "medis-exchange": deferred("4 capitals or digits"),
}


def find(profile: CheckedProfile) -> Findings:
    for lexicon in profile.lexicons:
        for concept in lexicon.concepts:
            for written, code in concept.codes.items():
                if (system := base_system(written)) not in SHAPES:
                    if meant := _SYSTEMS.get(_bare(written)):
                        message = tr(
                            "the code system {written} is kept apart from {meant}",
                            written=quote(written),
                            meant=meant,
                        )
                        at = profile.place(lexicon, concept, code)
                        yield LINT.finding(message, at, tr("write {plain}", plain=meant), severity="warning")
                    continue
                shape, wanted = SHAPES[system], _EXPECTED[system]
                if code and not shape.fullmatch(code):
                    at = profile.place(lexicon, concept, code)
                    plain = unicodedata.normalize("NFKC", code).strip()
                    plain = plain[:1].upper() + plain[1:]
                    fix = respelling(profile, at, code, plain) if shape.fullmatch(plain) else None
                    hint = tr("write {plain}", plain=plain) if fix else tr("expected {form}", form=tr(wanted))
                    yield LINT.finding(
                        tr("{code} is not a valid {system} code", code=quote(code), system=system),
                        at,
                        hint,
                        fix=fix,
                    )


def _bare(system: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", system)).lower()


_SYSTEMS = {_bare(system): system for system in SHAPES} | {"icd": ICD10}
LINT = Lint(
    "MR304",
    "malformed-code",
    "error",
    deferred(
        "A code has not the shape of its system. ICD-10 codes may have a dot. A misspelt system, such as "
        "`ICD-10` for `icd10`, is a warning; systems of your own are not checked."
    ),
    ExampleProject(lexicon='concepts:\n  - {id: a, name: 肺炎, codes: {icd10: "J1B9"}}\n'),
    ExampleProject(lexicon='concepts:\n  - {id: a, name: 肺炎, codes: {icd10: "J189"}}\n'),
    find,
    fixes=deferred("Corrects the width and case of a code."),
)
