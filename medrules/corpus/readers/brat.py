"""brat standoff: `x.txt` with its labels in `x.ann`."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from medrules.corpus.labels import label_named, modality_named
from medrules.corpus.readers import plain
from medrules.corpus.source import Item, Record, Source
from medrules.corpus.streams import unusable
from medrules.model.documents import Annotation

_SPAN = re.compile(r"(T\S*)\t(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)(?:\t(.*))?", re.DOTALL)
_ATTRIBUTE = re.compile(r"[AM]\S*\t(\S+) (\S+)(?: (\S+))?\s*")
_MODALITY_ATTRIBUTES = ("modality", "certainty", "state")


def partner(path: str, suffix: str) -> Path | None:
    """The file beside `path` that has `suffix`, in either case."""
    options = (Path(path).with_suffix(spelling) for spelling in (suffix, suffix.upper()))
    return next((option for option in options if option.is_file()), None)


def read(source: Source) -> Iterator[Item]:
    """`source` may be either file of the pair."""
    text_path, labels_path = partner(source.path, ".txt"), partner(source.path, ".ann")
    if not text_path or not labels_path:
        raise unusable(source.path, 0, "brat needs a .txt file and an .ann file of the same name")
    with text_path.open("rb") as text_stream, labels_path.open("rb") as labels_stream:
        for item in plain.read(Source(text_path.as_posix(), text_stream, source.options)):
            if isinstance(item, Record) and source.options.gold:
                yield _labelled(item, Source(labels_path.as_posix(), labels_stream, source.options))
            else:
                yield item


def _labelled(record: Record, labels: Source) -> Item:
    text = record.document.text
    spans: dict[str, Annotation] = {}
    modalities: dict[str, str] = {}
    for number, line in enumerate(labels.lines(), 1):
        line = line.rstrip("\r\n")
        if found := _SPAN.fullmatch(line):
            span = _locate(found[3], found[4], text)
            if span is None:
                hint = "offsets count code points from 0"
                return labels.refuse(number, "this span does not match the text file", hint)
            spans[found[1]] = Annotation(*span, label_named(found[2]))
        elif found := _ATTRIBUTE.fullmatch(line):
            word = found[3] if found[1].lower() in _MODALITY_ATTRIBUTES else not found[3] and found[1]
            if modality := modality_named(word or ""):
                modalities[found[2]] = modality
            elif found[3] and word:
                return labels.refuse(number, "this attribute has an unknown modality")
        elif line.strip() and not re.match(r"[REN#*]\S*\t", line):
            return labels.refuse(number, "this line is not a brat annotation")
    gold = (replace(span, modality=modalities.get(name)) for name, span in spans.items())
    ordered = tuple(sorted(gold, key=lambda it: (it.start, it.end)))
    return replace(record, document=replace(record.document, gold=ordered))


def _locate(offsets: str, quoted: str | None, text: str) -> tuple[int, int] | None:
    """The stretch from the first fragment to the last, if the fragments hold what is quoted."""
    fragments = [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]
    if not all(start < end <= len(text) for start, end in fragments):
        return None
    found = "".join(text[start:end] for start, end in fragments)
    if quoted is not None and "".join(found.split()) != "".join(quoted.split()):
        return None
    return min(fragments)[0], max(end for _, end in fragments)
