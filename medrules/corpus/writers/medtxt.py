"""MedTxt XML, valid against MedTxt.dtd."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from medrules.corpus.labels import CERTAINTY_WORDS, MEDTXT_METADATA, MEDTXT_TAGS
from medrules.corpus.writers.markup import DECLARATION, element, escape, marked_up
from medrules.corpus.writing import Context, Format, Result
from medrules.model.documents import Annotation, Document
from medrules.model.results import Mention

_TIME_TYPES = ("date", "time", "duration", "set", "age", "med")
_NAME = re.compile(r"(xml:)?[^\W\d][\w.-]*")
_FOOTER = b"</articles>\n</root>\n"


def medtxt_bytes(
    documents: Iterable[Document],
    metadata: Mapping[str, str] | None = None,
    tag_of: Callable[[Annotation], tuple[str, Mapping[str, str]]] | None = None,
) -> bytes:
    """A whole file of `documents` with their gold labels. `tag_of` gives every span's tag and attributes."""
    articles = (
        _article(
            it,
            marked_up(it.text, it.gold or (), tag_of) if tag_of else _content(it, it.gold or ()),
            it.fields,
        )
        for it in documents
    )
    return b"".join([_header(metadata or {}), *articles, _FOOTER])


def _header(metadata: Mapping[str, str]) -> bytes:
    values = {**dict.fromkeys(MEDTXT_METADATA, ""), "language": "ja", **metadata}
    lines = "".join(f"{element(tag, {}, escape(value))}\n" for tag, value in values.items())
    start = f'{DECLARATION}<!DOCTYPE root SYSTEM "MedTxt.dtd">\n<root>\n'
    return f"{start}<metadata>\n{lines}</metadata>\n<articles>\n".encode()


def _render(result: Result, context: Context) -> bytes:
    own = result.document.fields.items()
    fields = {name: value for name, value in own if name == "title" or name not in context.fields}
    return _article(result.document, _content(result.document, result.mentions), fields)


def _content(document: Document, spans: Sequence[Mention | Annotation]) -> str:
    return marked_up(document.text, [span for span in spans if span.label in MEDTXT_TAGS], medtxt_tag)


def _article(document: Document, content: str, fields: Mapping[str, str]) -> bytes:
    attributes = {"id": document.id, "title": ""}
    attributes.update(
        (name, value) for name, value in fields.items() if name != "id" and _NAME.fullmatch(name)
    )
    return f"{element('article', attributes, content)}\n".encode()


def medtxt_tag(span: Mention | Annotation) -> tuple[str, dict[str, str]]:
    tag = MEDTXT_TAGS[span.label]
    axes = span.attributes if isinstance(span, Mention) else None
    if tag == "d" and span.modality:
        return tag, {"certainty": CERTAINTY_WORDS[span.modality]}
    if tag == "timex3":
        return tag, {"type": axes.type if axes and axes.type and axes.type in _TIME_TYPES else "misc"}
    if tag in ("t-test", "m-key"):
        if span.modality == "negation":
            return tag, {"state": "negated"}
        if axes and axes.time == "future" and axes.subject == "patient":
            return tag, {"state": "scheduled"}
        return tag, {"state": "executed" if span.modality in ("positive", None) else "other"}
    return tag, {}


FORMAT = Format(
    _render,
    lambda context: _header(dict(context.metadata)),
    footer=_FOOTER,
    is_xml=True,
    holds_fields=("title",),
    holds_labels=tuple(MEDTXT_TAGS),
)
