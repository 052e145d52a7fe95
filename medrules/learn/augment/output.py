"""Augmented documents as files."""

from collections.abc import Callable, Sequence
from pathlib import Path

from medrules.corpus import writing
from medrules.corpus.labels import MEDTXT_TAGS, OTHER_TAGS
from medrules.corpus.writers.iob import iob_bytes
from medrules.corpus.writers.medtxt import medtxt_bytes, medtxt_tag
from medrules.learn.labelled import WrittenAnnotation
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation, Document


def _medtxt(documents: Sequence[Document]) -> bytes:
    labels = {span.label for document in documents for span in document.gold or ()}
    if foreign := sorted(labels - {*MEDTXT_TAGS, *OTHER_TAGS}):
        raise MedrulesError(
            tr("MedTxt XML has no tag for {foreign}: pass --format iob", foreign=", ".join(foreign))
        )
    return medtxt_bytes(documents, tag_of=_tag)


def _tag(span: Annotation) -> tuple[str, dict[str, str]]:
    if isinstance(span, WrittenAnnotation) and span.tag == MEDTXT_TAGS.get(span.label, span.label):
        return span.tag, dict(span.attributes)
    if span.label in OTHER_TAGS:
        return span.label, {"state": "other"} if span.label in ("r", "cc") else {}
    return medtxt_tag(span)


FORMATS: dict[str, Callable[[Sequence[Document]], bytes]] = {"medtxt": _medtxt, "iob": iob_bytes}


def format_for(output: Path | None) -> str:
    name = writing.format_for(output) if output else "medtxt"
    if name not in FORMATS:
        raise MedrulesError(
            tr(
                "cannot tell the format of {output}: end its name with .xml or .iob, or pass --format",
                output=output,
            )
        )
    return name
