"""Files for Lucene, and so for Solr, Elasticsearch and OpenSearch. One bad line fails a whole file."""

import re

from medrules.exchange.exports.base import Export
from medrules.messages import tr

_SPECIAL = re.compile(r"[\\,]|=(?=>)|^#")


def kuromoji(export: Export) -> bytes:
    # Its entries have no cost column, and every one gets the same large bonus.
    export.notes.append(tr("kuromoji splits a term that holds two other terms, whatever its dictionary says"))
    export.cannot_hold("codes", "note")
    return export.csv(
        [word, word, re.sub(r'[\s#"]', "", kana), "カスタム名詞"]
        for word, kana, _ in export.words(_not_a_word)
    )


def synonyms(export: Export) -> bytes:
    """One line of equivalents for each concept that has more than one spelling."""
    export.cannot_hold("codes", "reading", "note")
    groups = (export.speller.spellings(export.one_line(entry, _only_signs)) for entry in export.entries)
    lines = [",".join(_SPECIAL.sub(r"\\\g<0>", word) for word in group) for group in groups if len(group) > 1]
    if alone := len(export.entries) - len(lines):
        export.notes.append(tr("{alone:,} concepts have a single spelling, and so no line", alone=alone))
    return export.lines(lines).encode()


def _not_a_word(term: str) -> str:
    return tr('terms with a space, # or ", which kuromoji misreads') if re.search(r'[\s#"]', term) else ""


def _only_signs(term: str) -> str:
    return "" if any(map(str.isalnum, term)) else tr("terms of signs alone, which Lucene's analysers remove")
