"""One JSON file that medspaCy reads both as target rules and as ConText rules."""

import json

from medrules.exchange.exports.base import Export, entity_label
from medrules.exchange.exports.context import context_rules


def write(export: Export) -> bytes:
    export.cannot_hold("reading", "note")
    targets = [
        {
            "literal": word,
            "category": entity_label(entry.label),
            "metadata": {"id": entry.id, "name": entry.name, "codes": entry.codes},
        }
        for word, _, entry in export.words()
    ]
    parts = {"target_rules": targets, "context_rules": context_rules(export)}
    export.records = sum(map(len, parts.values()))
    # ASCII only, as medspaCy opens files in the locale's encoding.
    lists = (f'"{key}": [\n' + ",\n".join(map(json.dumps, rules)) + "\n]" for key, rules in parts.items())
    return ("{" + ",\n".join(lists) + "}\n").encode()
