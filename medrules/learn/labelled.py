"""Gold with all its tags. Scoring reads eight of MedTxt's; the others tell what is not one of the eight."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from medrules.corpus.gold import read_gold
from medrules.corpus.labels import MEDTXT_TAGS
from medrules.corpus.readers.brat import partner
from medrules.corpus.reading import Paths, find_files
from medrules.corpus.source import ReadOptions
from medrules.files.encoding import decode
from medrules.learn.markup import Layout, layouts
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation, Document

# MedTxt's tags that have no label in medrules. Each keeps its name.
OTHER_TAGS = ("f", "c", "r", "cc", "p")
# Joins a document's id to the name of an augmented copy.
COPY = "~"
_GZIP = b"\x1f\x8b"


class Mark(Annotation, frozen=True, order=True):
    """An annotation with the XML tag and attributes that it was written with."""

    tag: str = ""
    attributes: tuple[tuple[str, str], ...] = ()

    def for_other_words(self) -> "Mark":
        """Without MedTxt's `correction`, which respells the words that it was written for."""
        return replace(self, attributes=tuple(pair for pair in self.attributes if pair[0] != "correction"))


@dataclass(frozen=True)
class GoldFile:
    """`layouts` has one for each document if the file is XML."""

    path: Path
    documents: list[Document]
    layouts: list[Layout] | None


def read_files(paths: Paths, options: ReadOptions | None = None) -> list[GoldFile]:
    options = dataclasses.replace(options or ReadOptions(), gold=True)
    files = []
    for found in find_files(paths, options):
        if isinstance(found, str):
            documents = read_gold([found], options)
            own = _xml_layouts(Path(found), documents, options)
            files.append(
                GoldFile(Path(found), list(map(_with_marks, documents, own)) if own else documents, own)
            )
        elif found.severity == "error":
            raise MedrulesError("cannot read the labelled text", [found])
    if not files:
        raise MedrulesError("the labelled text holds no documents")
    return files


def read_labelled(paths: Paths, options: ReadOptions | None = None) -> list[Document]:
    return [document for file in read_files(paths, options) for document in file.documents]


def _xml_layouts(path: Path, documents: Sequence[Document], options: ReadOptions) -> list[Layout] | None:
    """None unless `path` is a plain file with the labels as XML tags."""
    if not path.is_file() or (options.format != "xml" and path.suffix.lower() not in (".xml", ".txt", "")):
        return None
    data = path.read_bytes()
    if data.startswith(_GZIP) or partner(str(path), ".ann"):
        return None
    return layouts(decode(data, str(path), options.encoding), documents)


def _with_marks(document: Document, layout: Layout) -> Document:
    read = {(it.start, it.end, it.label): it for it in document.gold or ()}
    labels = {tag: label for label, tag in MEDTXT_TAGS.items()}
    marks: dict[tuple[int, int, str], Annotation] = {}
    # In NTCIR-10 markup <c> is the complaint itself, and the reader has taken it.
    is_medtxt = not any(it.tag == "c" and (it.start, it.end, "disease") in read for it in layout.elements)
    for it in layout.elements:
        key = it.start, it.end, labels.get(it.tag, it.tag) if is_medtxt or it.tag != "c" else "disease"
        if key in read:
            marks[key] = Mark(*key, read[key].modality, it.tag, it.attributes)
        elif is_medtxt and it.tag in OTHER_TAGS and it.start < it.end:
            marks[key] = Mark(*key, None, it.tag, it.attributes)
    return replace(document, gold=tuple(sorted((read | marks).values(), key=attrgetter("start", "end"))))


def outermost(annotations: Iterable[Annotation] | None) -> list[Annotation]:
    """Disjoint spans from left to right: of two that overlap, the earlier and then the longer stays."""
    kept: list[Annotation] = []
    for it in sorted(annotations or (), key=lambda it: (it.start, -it.end)):
        if not kept or kept[-1].end <= it.start:
            kept.append(it)
    return kept
