"""FHIR R4 Condition resources, one to a line, with JP Core's code systems and modifiers.

Only the patient's own findings are conditions: not a relative's, one in general, or one that may yet come.
"""

from uuid import NAMESPACE_URL, uuid5

from medrules.corpus.headers import PATIENT_COLUMNS
from medrules.corpus.rows import header_key
from medrules.corpus.sheets import visible
from medrules.corpus.writing import Context, Format, Result, json_bytes, kept
from medrules.model.jp_core import MODIFIERS, SYSTEMS
from medrules.model.results import DISEASE, Mention

_STATUSES = {"positive": "confirmed", "suspicion": "unconfirmed", "negation": "refuted"}
_STATUS_SYSTEM = "http://terminology.hl7.org/CodeSystem/condition-ver-status"
_PROFILE = "http://jpfhir.jp/fhir/core/StructureDefinition/JP_Condition"
_EXTENSION = "http://jpfhir.jp/fhir/core/Extension/StructureDefinition/JP_Condition_Disease{}Modifier"
# The modifier master keeps the codes that start so for the words that follow a name.
_POSTFIX = "8"


def _render(result: Result, context: Context) -> bytes:
    document = result.document
    names = set(map(header_key, PATIENT_COLUMNS))
    patients = (value.strip() for name, value in kept(document, context).items() if header_key(name) in names)
    patient = next(filter(None, patients), None)
    note = visible(document.id)
    subject = (
        {"identifier": {"value": visible(patient)}} if patient else {"display": f"the patient of {note}"}
    )
    conditions = (
        {
            "resourceType": "Condition",
            "id": str(uuid5(NAMESPACE_URL, ascii((patient, document.id, document.text, mention.start)))),
            "meta": {"profile": [_PROFILE]},
            "verificationStatus": {
                "coding": [{"system": _STATUS_SYSTEM, "code": _STATUSES[mention.modality]}]
            },
            "code": _code(mention),
            "subject": {"type": "Patient", **subject},
            "evidence": [{"detail": [{"display": f"{note}, characters {mention.start}-{mention.end}"}]}],
            "note": [{"text": f"time: {mention.attributes.time}; medrules ruleset {context.ruleset}"}],
        }
        for mention in result.mentions
        if mention.label == DISEASE and mention.modality in _STATUSES and mention.attributes.time != "future"
    )
    return b"".join(json_bytes(condition, line=True) for condition in conditions)


def _code(mention: Mention) -> dict[str, object]:
    code: dict[str, object] = {"text": visible(mention.text)}
    if not (concept := mention.concept):
        return code
    codings = [
        {"system": SYSTEMS[name], "code": value} for name, value in concept.codes.items() if name in SYSTEMS
    ]
    extensions = [
        {
            "url": _EXTENSION.format("Postfix" if number.startswith(_POSTFIX) else "Prefix"),
            "valueCodeableConcept": {
                "coding": [{"system": MODIFIERS, "code": number}],
                "text": modifier.text,
            },
        }
        for modifier in concept.modifiers
        if (number := modifier.codes.get("ssk"))
    ]
    # FHIR allows no empty list.
    return {name: items for name, items in (("extension", extensions), ("coding", codings)) if items} | code


FORMAT = Format(_render, holds_fields=PATIENT_COLUMNS)
