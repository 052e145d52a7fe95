"""The codes and the time that gold gives a span, under the names that the formats have for them."""

from collections.abc import Iterable

from msgspec.structs import replace

from medrules.corpus.rows import header_key
from medrules.model.documents import Annotation
from medrules.model.results import AXES

_SYSTEM_OF = {"icd": "icd10", "icd10": "icd10", "icdcode": "icd10", "icd10code": "icd10", "ssk": "ssk"}
_TIME_NAMES = ("time", "temporality")


def with_details(span: Annotation, named: Iterable[tuple[str, str]]) -> Annotation:
    """`named` are the span's attributes. Those that give neither a code nor a time are passed over."""
    codes, time = dict(span.codes), span.time
    for name, value in named:
        key, word = header_key(name), value.strip()
        if key in _SYSTEM_OF and word:
            codes.setdefault(_SYSTEM_OF[key], word)
        elif key in _TIME_NAMES and word.lower() in AXES["time"]:
            time = word.lower()
    return replace(span, codes=tuple(sorted(codes.items())), time=time)
