"""The output formats, and what each is given.

A format turns each result into bytes by itself, so that workers can do it and a stopped run can go on. One
that needs the whole run, such as a workbook, writes notes to itself and converts them in `finish`.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from operator import itemgetter
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from medrules.model.documents import Annotation, Document
from medrules.model.results import Fact, Mention

S = TypeVar("S", bound=Mention | Annotation)

# Each format's `Format` in medrules.corpus.writers, imported only when used, and its extensions.
WRITERS = {
    "view": ("view.FORMAT", ".txt"),
    "jsonl": ("jsonl.FORMAT", ".jsonl .ndjson"),
    "csv": ("rows.CSV", ".csv"),
    "tsv": ("rows.TSV", ".tsv"),
    "xlsx": ("rows.XLSX", ".xlsx"),
    "parquet": ("parquet.FORMAT", ".parquet"),
    "medtxt": ("medtxt.FORMAT", ".xml"),
    "ntcir10": ("ntcir10.FORMAT", ""),
    "brat": ("brat.FORMAT", ""),
    "iob": ("iob.FORMAT", ".iob .bio .conll"),
    "label-studio": ("label_studio.FORMAT", ".json"),
    "omop": ("omop.FORMAT", ""),
    "fhir": ("fhir.FORMAT", ""),
    "html": ("html.FORMAT", ".html .htm"),
}
# Valid in JSON, but a terminal acts on them or a line reader breaks at them.
_ACTIVE_IN_JSON = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")
# Without a limit, a text with no full stop would be repeated whole for each of its mentions.
_AROUND = 500
_ENCODER = msgspec.json.Encoder()


class Result(msgspec.Struct, frozen=True):
    """`sentences` holds the span of each sentence, for the formats that ask for them."""

    document: Document
    mentions: Sequence[Mention]
    sentences: Sequence[tuple[int, int]] = ()
    facts: Sequence[Fact] = ()


@dataclass(frozen=True)
class Context:
    """What holds for a whole run. `metadata` is that of the first input, if it is MedTxt.

    `fact_types` gives the slots of each type of fact, each with the kinds of value that it can hold.
    `fact_table` is the type whose facts a table holds in place of the mentions.
    `provenance` has the name and value of all that made the results, for formats that have a place for it.
    """

    ruleset: str
    profile: str = "default"
    labels: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    with_text: bool = False
    colour: bool = False
    metadata: tuple[tuple[str, str], ...] = ()
    fact_types: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    fact_table: str = ""
    provenance: tuple[tuple[str, str], ...] = ()


# Turns what `render` wrote into the output.
Finish = Callable[[IO[bytes], IO[bytes], Context], None]


@dataclass(frozen=True)
class Format:
    """`holds_fields` and `holds_labels` are None when the format has a place for any."""

    render: Callable[[Result, Context], bytes]
    header: Callable[[Context], bytes] = lambda _: b""
    separator: bytes = b""
    footer: bytes = b""
    finish: Finish | None = None
    finish_folder: Callable[[IO[bytes], Path, Context], None] | None = None
    requires: Callable[[], object] = lambda: None
    needs_sentences: bool = False
    binary: bool = False
    is_xml: bool = False
    holds_fields: tuple[str, ...] | None = None
    holds_labels: tuple[str, ...] | None = None


def load_format(name: str) -> Format:
    module, attribute = WRITERS[name][0].split(".")
    found: Format = getattr(import_module(f"medrules.corpus.writers.{module}"), attribute)
    return found


def format_for(path: Path) -> str | None:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return next((name for name, (_, suffixes) in WRITERS.items() if suffix in suffixes.split()), None)


def json_bytes(value: object, *, line: bool = False) -> bytes:
    """`line` ends it with a line break, without a second copy of a large document's results."""
    data = _ENCODER.encode_lines([value]) if line else _ENCODER.encode(value)
    if b"\xe2" in data or b"\xc2" in data or b"\x7f" in data:
        return _ACTIVE_IN_JSON.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), data)
    return data


def kept(document: Document, context: Context) -> dict[str, str]:
    return {name: document.fields.get(name, "") for name in context.fields}


def sentence_around(result: Result, start: int, end: int, around: int = _AROUND) -> str:
    at = bisect_right(result.sentences, start, key=itemgetter(0))
    first, last = result.sentences[at - 1] if at else (start, end)
    low, high = max(first, start - around), max(min(last, end + around), end)
    return "…" * (low > first) + result.document.text[low:high].strip() + "…" * (high < last)


def pieces(text: str, spans: Sequence[S]) -> Iterator[tuple[str, S | None]]:
    """All of `text`, each stretch with its span if it is one. Of spans that overlap, one stays."""
    done = 0
    for span in sorted(spans, key=lambda it: (it.start, -it.end)):
        if span.start >= done:
            yield text[done : span.start], None
            yield text[span.start : span.end], span
            done = span.end
    yield text[done:], None
