"""Code systems as JP Core names them."""

from typing import Final

SYSTEMS: Final = {
    "icd10": "http://jpfhir.jp/fhir/core/mhlw/CodeSystem/ICD10-2013-full",
    "ssk": "http://jpfhir.jp/fhir/core/mhlw/CodeSystem/masterB-disease",
    "medis": "http://medis.or.jp/CodeSystem/master-disease-keyNumber",
    "medis-exchange": "http://medis.or.jp/CodeSystem/master-disease-exCode",
}
MODIFIERS: Final = "http://jpfhir.jp/fhir/core/mhlw/CodeSystem/masterZ-disease-modifier"
