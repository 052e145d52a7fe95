"""Gold with all its tags. Scoring reads eight of MedTxt's; the others tell what is not one of the eight."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from medrules.corpus.gold import Warn, gold_records
from medrules.corpus.labels import OTHER_TAGS
from medrules.corpus.layout import Layout
from medrules.corpus.reading import Paths, read_records
from medrules.corpus.source import ReadOptions, Record
from medrules.model.documents import Annotation, Document
from medrules.model.results import DISEASE

# Joins a document's id to the name of an augmented copy.
COPY = "~"


class WrittenAnnotation(Annotation, frozen=True, order=True):
    """An annotation with the XML tag and attributes that it was written with."""

    tag: str = ""
    attributes: tuple[tuple[str, str], ...] = ()

    def for_other_words(self) -> "WrittenAnnotation":
        """Without MedTxt's `correction`, which respells the words that it was written for."""
        return replace(self, attributes=tuple(pair for pair in self.attributes if pair[0] != "correction"))


@dataclass(frozen=True)
class GoldFile:
    """`layouts` has one for each document if the file is XML, and is not compressed."""

    path: Path
    documents: list[Document]
    layouts: list[Layout] | None


def read_files(paths: Paths, options: ReadOptions | None = None, warn: Warn | None = None) -> list[GoldFile]:
    items = read_records(paths, dataclasses.replace(options or ReadOptions(), gold=True))
    files = []
    for name, group in groupby(gold_records(items, warn), key=lambda record: record.at.path):
        path, records = Path(name), list(group)
        layouts = [record.layout for record in records if record.layout]
        is_plain = path.is_file() and path.suffix.lower() != ".gz"
        files.append(
            GoldFile(path, list(map(_with_marks, records)), layouts if layouts and is_plain else None)
        )
    return files


def read_labelled(paths: Paths, options: ReadOptions | None = None) -> list[Document]:
    return [document for file in read_files(paths, options) for document in file.documents]


def _with_marks(record: Record) -> Document:
    if record.layout is None:
        return record.document
    elements = sorted(record.layout.elements, key=lambda element: element.opening.start)
    modalities = {(span.start, span.end, span.label): span.modality for span in record.document.gold or ()}
    # In NTCIR-10 markup <c> is the complaint itself.
    is_medtxt = not any(element.tag == "c" and element.label == DISEASE for element in elements)
    marks = {}
    for element in elements:
        label = element.label or (element.tag if is_medtxt and element.tag in OTHER_TAGS else "")
        if label and element.start < element.end:
            key = element.start, element.end, label
            marks[key] = WrittenAnnotation(
                *key, modalities.get(key), tag=element.tag, attributes=tuple(element.attributes.items())
            )
    return replace(record.document, gold=tuple(sorted(marks.values(), key=attrgetter("start", "end"))))


def outermost(annotations: Iterable[Annotation] | None) -> list[Annotation]:
    """Disjoint spans from left to right: of two that overlap, the earlier and then the longer stays."""
    kept: list[Annotation] = []
    for span in sorted(annotations or (), key=lambda span: (span.start, -span.end)):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
    return kept
