"""The source of a Sudachi user dictionary, in the 18 columns that SudachiPy 0.6 and 0.7 both build."""

import re
import unicodedata
from collections.abc import Iterator

from medrules.exchange.exports.base import Export
from medrules.exchange.exports.mecab import COST, UNIDIC_NOUN
from medrules.messages import tr

_MAX_LENGTH = 255
_NOT_ROMAN = re.compile("[^\u2170-\u217f]+")


def write(export: Export) -> bytes:
    export.cannot_hold("codes", "note")
    return export.csv(_rows(export))


def _rows(export: Export) -> Iterator[list[object]]:
    seen: set[str] = set()
    for entry in export.entries:
        for term in export.one_line(entry, _fault):
            for spelling in export.speller.variants(term):
                if (key := _key(spelling)) not in seen:
                    seen.add(key)
                    name = spelling if _fault(entry.name) else entry.name
                    yield [
                        *(key, UNIDIC_NOUN, UNIDIC_NOUN, COST, spelling, "名詞", "普通名詞", "一般", *"***"),
                        *(export.reading(entry, term) or spelling, name, *"*****"),
                    ]


def _key(term: str) -> str:
    """Sudachi looks words up in text that it has lowered and normalised, Roman numerals aside."""
    return _NOT_ROMAN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), term.lower())


def _fault(term: str) -> str:
    if len(_key(term)) > _MAX_LENGTH:
        return tr("terms of more than {max_length} characters", max_length=_MAX_LENGTH)
    return tr("terms with \\u, which Sudachi reads as an escape") if "\\u" in _key(term) else ""
