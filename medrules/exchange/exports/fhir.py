"""A FHIR R4 Bundle: the lexicon as a CodeSystem, and a ValueSet of its concepts and their standard codes."""

import json
import re
from typing import Any

from medrules.exchange.catalogue import Entry
from medrules.exchange.exports.base import Export
from medrules.exchange.spellings import CONTROL
from medrules.lexicon.codes import base_system
from medrules.messages import tr
from medrules.model.jp_core import SYSTEMS

_CODE = re.compile(r"\S+( \S+)*")
_OWN_PROPERTIES = ("label", "source", "note")


def write(export: Export) -> bytes:
    concepts = []
    members: dict[str, set[str]] = {}
    for entry in export.with_unique_ids():
        if not _CODE.fullmatch(entry.id) or CONTROL.search(entry.id + entry.name):
            export.left_out.add(tr("concepts whose id or name FHIR does not allow"), entry.name)
            continue
        concepts.append(_concept(export, entry, members))
    export.records = len(concepts)
    kinds = {
        field["code"]: "Coding" if "valueCoding" in field else "string"
        for c in concepts
        for field in c["property"]
    }
    code_system = _resource(export, "CodeSystem", "MedrulesLexicon") | {
        "caseSensitive": True,
        "content": "complete",
        "count": len(concepts),
        "property": [{"code": code, "type": kind} for code, kind in sorted(kinds.items())],
        "concept": concepts,
    }
    included = [
        {"system": system, "concept": [{"code": code} for code in sorted(codes)]}
        for system, codes in sorted(members.items())
    ]
    this_system = {"system": code_system["url"], "version": code_system["version"]}
    value_set = _resource(export, "ValueSet", "MedrulesTerms") | {
        "compose": {"include": [this_system, *included]}
    }
    resources = [{"fullUrl": resource["url"], "resource": resource} for resource in (code_system, value_set)]
    bundle = {"resourceType": "Bundle", "type": "collection", "entry": resources}
    return json.dumps(bundle, ensure_ascii=False, indent=1).encode() + b"\n"


def _resource(export: Export, kind: str, name: str) -> dict[str, Any]:
    return {
        "resourceType": kind,
        "id": "medrules",
        "language": "ja",
        "url": f"{export.base_uri}{kind}/medrules",
        "version": export.sources.ruleset,
        "name": name,
        "status": "active",
    }


def _concept(export: Export, entry: Entry, members: dict[str, set[str]]) -> dict[str, Any]:
    texts = {name: CONTROL.sub(" ", getattr(entry, name)).strip() for name in _OWN_PROPERTIES}
    properties: list[dict[str, Any]] = [
        {"code": name, "valueString": text} for name, text in texts.items() if text
    ]
    for system, code in entry.codes.items():
        if not (_CODE.fullmatch(system) and _CODE.fullmatch(code)) or system in _OWN_PROPERTIES:
            export.left_out.add(tr("codes that FHIR does not allow"), f"{system}={code}")
        elif uri := SYSTEMS.get(base_system(system)):
            properties.append({"code": system, "valueCoding": {"system": uri, "code": code}})
            members.setdefault(uri, set()).add(code)
        else:
            properties.append({"code": system, "valueString": code})
    words = export.speller.spellings(export.one_line(entry))
    designations = [{"language": "ja", "value": word} for word in words if word != entry.name]
    if reading := entry.reading and export.reading(entry, entry.name):
        designations.append({"language": "ja-Kana", "value": reading})
    # FHIR allows no empty list.
    optional = {"designation": designations} if designations else {}
    return {"code": entry.id, "display": entry.name, **optional, "property": properties}
