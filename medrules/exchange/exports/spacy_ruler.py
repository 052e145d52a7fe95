"""Patterns for spaCy's EntityRuler, as JSON lines."""

import json

from medrules.exchange.exports.base import Export, entity_label


def write(export: Export) -> bytes:
    export.cannot_hold("codes", "reading", "note")
    return export.lines(
        json.dumps({"label": entity_label(entry.label), "pattern": word, "id": entry.id}, ensure_ascii=False)
        for word, _, entry in export.words()
    ).encode()
