"""A SKOS concept scheme in Turtle, with a collection for each label."""

import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from medrules.exchange.catalogue import Entry
from medrules.exchange.exports.base import Export
from medrules.lexicon.codes import base_system
from medrules.model.jp_core import SYSTEMS

_PREFIXES = """\
@prefix dcterms: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
_NOT_IN_IRI = re.compile(r"[^\w:.\-]")


def write(export: Export) -> bytes:
    scheme = _iri(export, "scheme", "lexicon")
    blocks = [_PREFIXES, f'{scheme} a skos:ConceptScheme ;\n  skos:prefLabel "medrules lexicon"@en .\n']
    labels: dict[str, list[str]] = {}
    for entry in export.with_unique_ids():
        iri = _iri(export, "concept", entry.id)
        labels.setdefault(entry.label, []).append(iri)
        statements = [f"{iri} a skos:Concept", f"skos:inScheme {scheme}", *_statements(export, entry)]
        blocks.append(" ;\n  ".join(statements) + " .\n")
        export.records += 1
    for label, members in labels.items():
        head = f"{_iri(export, 'label', label)} a skos:Collection ;\n  skos:prefLabel {_text(label)}@en ;\n"
        blocks.append(head + "  skos:member " + ",\n    ".join(members) + " .\n")
    return "\n".join(blocks).encode()


def _statements(export: Export, entry: Entry) -> Iterator[str]:
    yield f"skos:prefLabel {_text(entry.name)}@ja"
    for word in export.speller.spellings(entry.terms):
        if word != entry.name:
            yield f"skos:{'altLabel' if word in entry.terms else 'hiddenLabel'} {_text(word)}@ja"
    if entry.reading:
        yield f"skos:hiddenLabel {_text(export.reading(entry, entry.name))}@ja-Kana"
    # A notation names one concept, which many terms' shared ICD-10 code does not.
    yield f"skos:notation {_text(entry.id)}"
    for system, code in entry.codes.items():
        known = SYSTEMS.get(base_system(system))
        yield f"dcterms:subject {_text(code)}^^{f'<{known}>' if known else _iri(export, 'codes', system)}"
    if entry.source:
        yield f"dcterms:source {_text(entry.source)}"
    if entry.note:
        yield f"skos:note {_text(entry.note)}"


def _iri(export: Export, kind: str, name: str) -> str:
    return f"<{export.base_uri}{kind}/{_NOT_IN_IRI.sub(lambda found: quote(found[0], safe=''), name)}>"


def _text(text: str) -> str:
    """Turtle has the escapes of JSON."""
    return json.dumps(text, ensure_ascii=False)
