"""Where each character and tag of a labelled XML file stands in its source.

An XML parser forgets quoting, entities and line ends, which a corrected copy has to keep. The file has passed
the real reader before it comes here.
"""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from medrules.corpus.readers.markup import RECORD_TAGS
from medrules.model.documents import Document

ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_PIECE = re.compile(
    r"(?P<skip><!--.*?-->|<\?.*?\?>|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)|<!\[CDATA\[(?P<data>.*?)\]\]>"
    r"""|<(?P<close>/)?(?P<tag>[^\W\d][\w.:-]*)(?P<rest>(?:\s+[^\s=<>]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(?P<empty>/)?>"""
    r"|(?P<entity>&#?\w+;)|\r\n?|.",
    re.DOTALL,
)
Range = tuple[int, int]


@dataclass
class Element:
    """`start` and `end` count characters of text; `opening` and `closing` are the tags in the source."""

    tag: str
    attributes: tuple[tuple[str, str], ...]
    start: int
    opening: Range
    end: int = 0
    closing: Range = (0, 0)


@dataclass(frozen=True)
class Layout:
    """One document. `places[i]` is character i in the source; None inside CDATA, where no tag can go."""

    places: list[Range | None]
    elements: list[Element]


def layouts(source: str, documents: Sequence[Document]) -> list[Layout] | None:
    """A layout for each of the documents that the reader found in `source`, or None if they do not fit."""
    text, places, elements = _scan(source)
    records = [at for at, it in enumerate(elements) if it.tag in RECORD_TAGS]
    # One that holds other records is only a container.
    records = [
        at
        for at, after in zip(records, [*records[1:], None], strict=False)
        if after is None or elements[after].opening > elements[at].closing
    ]
    if records:
        ends = [*records[1:], len(elements)]
        found = [
            (elements[at].start, [it for it in elements[at + 1 : end] if it.opening < elements[at].closing])
            for at, end in zip(records, ends, strict=True)
        ]
    else:
        found = [(text.find(document.text), elements) for document in documents[:1]]
    if len(found) != len(documents):
        return None
    result = []
    for (start, inner), document in zip(found, documents, strict=True):
        if start < 0 or not text.startswith(document.text, start):
            return None
        for element in inner:
            element.start -= start
            element.end -= start
        result.append(Layout(places[start : start + len(document.text)], inner))
    return result


def _scan(source: str) -> tuple[str, list[Range | None], list[Element]]:
    characters: list[str] = []
    places: list[Range | None] = []
    elements: list[Element] = []
    unclosed: list[Element] = []
    for piece in _PIECE.finditer(source):
        if piece["tag"]:
            if not piece["close"]:
                attributes = tuple(_attributes(piece["rest"]))
                unclosed.append(Element(piece["tag"], attributes, len(characters), piece.span()))
                elements.append(unclosed[-1])
            if unclosed and (piece["close"] or piece["empty"]):
                unclosed[-1].end, unclosed[-1].closing = len(characters), piece.span()
                unclosed.pop()
        elif piece["data"] is not None:
            characters += re.sub(r"\r\n?", "\n", piece["data"])
            places += [None] * (len(characters) - len(places))
        elif not piece["skip"]:
            characters.append("\n" if piece[0][0] == "\r" else _character(piece[0]))
            places.append(piece.span())
    return "".join(characters), places, elements


def _character(written: str) -> str:
    if written.startswith("&#"):
        return chr(int(written[3:-1], 16) if written[2] == "x" else int(written[2:-1]))
    return html.unescape(written)


def _attributes(written: str) -> Iterator[tuple[str, str]]:
    for name, _, value in ATTRIBUTE.findall(written):
        yield name, html.unescape(value)
