"""MedTxt XML, and NTCIR-10 markup with or without a root element.

The parser never sees the DOCTYPE, so it has no entity to expand and nothing to fetch. After a fault it starts
afresh at the next record.
"""

import re
from collections.abc import Iterator
from itertools import chain
from xml.parsers import expat

from medrules.corpus.readers.markup import RECORD_TAGS, Builder, MarkupError
from medrules.corpus.source import ENCODING_HINT, Item, Source
from medrules.corpus.streams import is_damaged, lines_of, unusable

_PROLOG = re.compile(r"(?:\s*(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>))*", re.DOTALL)
_RECORD_START = re.compile(rf"(?=<(?:{'|'.join(RECORD_TAGS)})[\s>/])")
# Markup typed into plain text leaves `CRP<0.1` and `A&B` as they are.
_BARE = re.compile(r"<(?![/!?]|[A-Za-z][\w.:-]*(?:\s[^<>]*)?/?>|[A-Za-z][^<>]*$)|&(?!#?\w+;)")
_WRAPPER = "medrules-input"


class _Parser:
    """Feeds a builder from `line` on, inside the elements that the builder has open."""

    def __init__(self, builder: Builder, line: int) -> None:
        self._expat = parser = expat.ParserCreate("utf-8")
        self._first_line = line
        self.feed("".join(f"<{tag}>" for tag in [_WRAPPER, *(element.tag for element in builder.open)]))
        parser.StartElementHandler = lambda tag, attributes: builder.start(tag, attributes, self.line)
        parser.EndElementHandler = lambda _: builder.end() if builder.open else None
        parser.CharacterDataHandler = lambda text: builder.data(text, self.line)

    @property
    def line(self) -> int:
        return self._first_line + self._expat.CurrentLineNumber - 1

    def feed(self, text: str, *, final: bool = False) -> None:
        self._expat.Parse(text.encode(errors="surrogatepass"), final)


def read(source: Source) -> Iterator[Item]:
    prolog = _PROLOG.match(source.head)
    assert prolog
    if "<!ENTITY" in prolog[0] or source.head[prolog.end() :].lstrip().startswith("<!DOCTYPE"):
        raise unusable(source.path, 1, "the DOCTYPE declares entities, which are not read", "remove it")
    blocks = source.blocks()
    lines = lines_of(chain([next(blocks)[prolog.end() :]], blocks), source.path, "<")
    number = len(re.findall(r"\r\n?|\n", prolog[0])) + 1
    builder = Builder(source)
    parser: _Parser | None = _Parser(builder, number)
    strict = bool(prolog[0])
    for line in lines:
        strict = strict or "<![CDATA[" in line
        for piece in _RECORD_START.split(line if strict else _BARE.sub(_escape, line)):
            if parser:
                in_record = builder.record_line
                if _feed(parser, piece, builder, source):
                    continue
                parser = None
                # A record that was never closed must not take the next one with it.
                if not in_record:
                    continue
            if _RECORD_START.match(piece):
                parser = _Parser(builder, number)
                parser = parser if _feed(parser, piece, builder, source) else None
        yield from builder.items
        builder.items.clear()
        number += line.endswith(("\r", "\n"))
    if not source.head:
        return
    if parser and builder.open:
        yield source.refuse(number, "the file ends before its elements are closed", "it may be cut short")
    elif parser and _feed(parser, f"</{_WRAPPER}>", builder, source, final=True):
        builder.finish()
    yield from builder.items


def _escape(found: re.Match[str]) -> str:
    return "&lt;" if found[0] == "<" else "&amp;"


def _feed(parser: _Parser, piece: str, builder: Builder, source: Source, *, final: bool = False) -> bool:
    try:
        parser.feed(piece, final=final)
    except MarkupError as error:
        problem = source.refuse(builder.record_line or parser.line, str(error))
    except expat.ExpatError as error:
        problem = source.refuse(parser.line, f"this is not well-formed XML: {expat.ErrorString(error.code)}")
        if is_damaged(piece):
            problem = source.refuse(parser.line, "this line has bytes that are not valid text", ENCODING_HINT)
    else:
        return True
    builder.items.append(problem)
    builder.abandon()
    return False
