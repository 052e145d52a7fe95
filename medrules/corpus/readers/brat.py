"""brat standoff: `x.txt` with its labels in `x.ann`."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from medrules.corpus.details import with_details
from medrules.corpus.labels import combined_modality, modality_named
from medrules.corpus.readers import plain
from medrules.corpus.source import Item, Record, Source
from medrules.corpus.streams import unusable
from medrules.messages import tr
from medrules.model.documents import Annotation, Relation

_SPAN = re.compile(r"(T\S*)\t(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)(?:\t(.*))?", re.DOTALL)
_ATTRIBUTE = re.compile(r"[AM]\S*\t(\S+) (\S+)(?: (\S+))?\s*")
_REFERENCE = re.compile(r"N\S*\t\S+ (\S+) ([^\s:]+):(\S+)")
# medrules writes a mention's codes in its note, as `icd10=I509`.
_NOTE = re.compile(r"#\S*\t\S+ (\S+)\t(.*)")
_RELATION = re.compile(r"R\S*\t(\S+) [^\s:]+:(T\S*) [^\s:]+:(T\S*)\s*")
_MODALITY_ATTRIBUTES = ("modality", "certainty", "state", "assertion", "polarity", "factuality", "モダリティ")
_YES = ("true", "yes", "1")
_NO = ("false", "no", "0", "none")
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def partner(path: str, suffix: str) -> Path | None:
    """The file beside `path` that has `suffix`, in either case."""
    options = (Path(path).with_suffix(spelling) for spelling in (suffix, suffix.upper()))
    return next((option for option in options if option.is_file()), None)


def read(source: Source) -> Iterator[Item]:
    """`source` may be either file of the pair."""
    text_path, labels_path = partner(source.path, ".txt"), partner(source.path, ".ann")
    if not text_path or not labels_path:
        raise unusable(source.path, 0, tr("brat needs a .txt file and an .ann file of the same name"))
    with text_path.open("rb") as text_stream, labels_path.open("rb") as labels_stream:
        has_bom = text_stream.peek(3).startswith(_BOMS)
        for item in plain.read(Source(text_path.as_posix(), text_stream, source.options)):
            if isinstance(item, Record) and source.options.gold:
                labels = Source(labels_path.as_posix(), labels_stream, source.options)
                lines = [line.rstrip("\r\n") for line in labels.lines()]
                # brat counts a BOM in its offsets, and some other tools do not.
                readings = [_labelled(item, lines, labels, shift) for shift in ((1, 0) if has_bom else (0,))]
                yield next((found for found in readings if isinstance(found, Record)), readings[0])
            else:
                yield item


def _labelled(record: Record, lines: list[str], labels: Source, shift: int) -> Item:
    spans: dict[str, Annotation] = {}
    modalities: dict[str, list[str]] = {}
    details: dict[str, list[tuple[str, str]]] = {}
    noted: dict[str, list[tuple[str, str]]] = {}
    for number, line in enumerate(lines, 1):
        if found := _SPAN.fullmatch(line):
            span = _locate(found[3], found[4], record.document.text, shift)
            if span is None:
                hint = tr("offsets count code points from 0")
                return labels.refuse(number, tr("this span does not match the text file"), hint)
            spans[found[1]] = Annotation(*span, labels.options.label(found[2]))
        elif found := _ATTRIBUTE.fullmatch(line):
            details.setdefault(found[2], []).append((found[1], found[3] or ""))
            word = _modality_word(found[1].lower(), (found[3] or "true").lower())
            if modality := modality_named(word):
                modalities.setdefault(found[2], []).append(modality)
            elif word:
                return labels.refuse(number, tr("this attribute has an unknown modality"))
        elif found := _REFERENCE.match(line):
            details.setdefault(found[1], []).append((found[2], found[3]))
        elif found := _NOTE.match(line):
            noted[found[1]] = re.findall(r"(?<!\S)([\w-]+)=(\S+)", found[2])
        elif line.strip() and not re.match(r"[REN#*]\S*\t", line):
            return labels.refuse(number, tr("this line is not a brat annotation"))
    gold = (
        with_details(
            replace(span, modality=combined_modality(modalities.get(name, ()))),
            [*details.get(name, ()), *noted.get(name, ())],
        )
        for name, span in spans.items()
    )
    ordered = tuple(sorted(gold, key=lambda span: (span.start, span.end)))
    links = (found.groups() for found in map(_RELATION.fullmatch, lines) if found)
    relations = tuple(
        Relation(name, spans[first], spans[second])
        for name, first, second in links
        if {first, second} <= spans.keys()
    )
    return replace(record, document=replace(record.document, gold=ordered, relations=relations))


def _modality_word(name: str, value: str) -> str:
    """What an attribute says of modality: `Modality negation`, or a flag such as `Negation`, set or not."""
    if name in _MODALITY_ATTRIBUTES or (name in ("subject", "experiencer") and value == "family"):
        return value
    if not modality_named(name) or value in _NO or value.startswith(("not", "non")):
        return ""
    return name if value in _YES else value


def _locate(offsets: str, quoted: str | None, text: str, shift: int) -> tuple[int, int] | None:
    """The stretch from the first fragment to the last, if the fragments hold what is quoted."""
    fragments = [(int(start) - shift, int(end) - shift) for start, end in map(str.split, offsets.split(";"))]
    if not all(0 <= start < end <= len(text) for start, end in fragments):
        return None
    found = "".join(text[start:end] for start, end in fragments)
    if quoted is not None and "".join(found.split()) != "".join(quoted.split()):
        return None
    return min(fragments)[0], max(end for _, end in fragments)
