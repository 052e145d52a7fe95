"""XML: notes, MedTxt, and NTCIR-10 markup with or without a root element.

The parser never sees the DOCTYPE, so it has no entity to expand and nothing to fetch. After a fault it starts
afresh at the next record.
"""

import re
from collections.abc import Iterator
from itertools import chain
from xml.parsers import expat

from medrules.corpus.layout import Run, Stretch
from medrules.corpus.readers.xml_records import RECORD_TAGS, Builder
from medrules.corpus.readers.xml_text import MarkupError
from medrules.corpus.source import Item, Source, encoding_hint
from medrules.corpus.streams import is_damaged, lines_of, unusable
from medrules.messages import tr

_PROLOG = re.compile(r"(?:\s*(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>))*", re.DOTALL)
_RECORD_START = re.compile(rf"(?=<(?:{'|'.join(RECORD_TAGS)})[\s>/])", re.IGNORECASE)
# Markup typed into plain text leaves `CRP<0.1` and `A&B` as they are.
_BARE = re.compile(r"<(?![/!?]|[A-Za-z][\w.:-]*(?:\s[^<>]*)?/?>|[A-Za-z][^<>]*$)|&(?!#?\w+;)")
# Noncharacters stand in for them while the parser looks, so that no offset moves.
_HIDDEN = {"<": "\ufdd0", "&": "\ufdd1"}
_RESTORED = str.maketrans({hidden: sign for sign, hidden in _HIDDEN.items()})
_WRAPPER = "medrules-input"


class _Parser:
    """Feeds a builder from `line` and `offset` on, inside the elements that the builder has open."""

    def __init__(self, builder: Builder, line: int, offset: int) -> None:
        self._expat = parser = expat.ParserCreate("utf-8")
        self._builder = builder
        self._first_line = line
        self._in_cdata = False
        opening = "".join(f"<{name}>" for name in [_WRAPPER, *(element.name for element in builder.open)])
        # expat counts bytes. These are the ones from the latest event on, and how many came before.
        self._ahead, self._behind = bytearray(), 0
        self._written = Stretch(offset - len(opening), 0)
        self.feed(opening)
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._data
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self._cdata
        parser.CommentHandler = parser.ProcessingInstructionHandler = self._other

    @property
    def line(self) -> int:
        return self._first_line + self._expat.CurrentLineNumber - 1

    def feed(self, text: str, *, final: bool = False) -> None:
        data = text.encode(errors="surrogatepass")
        self._ahead += data
        self._expat.Parse(data, final)

    def _event(self) -> Stretch:
        """Where this event is written. It gets its end from the next one."""
        passed = self._expat.CurrentByteIndex - self._behind
        self._written.end = offset = self._written.start + len(self._ahead[:passed].decode())
        del self._ahead[:passed]
        self._behind += passed
        self._written = Stretch(offset, offset)
        return self._written

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        restored = {key: value.translate(_RESTORED) for key, value in attributes.items()}
        self._builder.start(name, restored, self._event(), self.line)

    def _end(self, _: str) -> None:
        written = self._event()
        if self._builder.open:
            self._builder.end(written)

    def _data(self, text: str) -> None:
        self._builder.data(Run(text.translate(_RESTORED), self._event(), self._in_cdata), self.line)

    def _cdata(self) -> None:
        self._event()
        self._in_cdata = not self._in_cdata

    def _other(self, *_: str) -> None:
        self._event()


def read(source: Source) -> Iterator[Item]:
    prolog = _PROLOG.match(source.head)
    assert prolog
    if "<!ENTITY" in prolog[0] or source.head[prolog.end() :].lstrip().startswith("<!DOCTYPE"):
        raise unusable(
            source.path, 1, tr("the DOCTYPE declares entities, which are not read"), tr("remove it")
        )
    blocks = source.blocks()
    lines = lines_of(chain([next(blocks)[prolog.end() :]], blocks), source.path, "<")
    number = len(re.findall(r"\r\n?|\n", prolog[0])) + 1
    builder = Builder(source)
    parser: _Parser | None = _Parser(builder, number, prolog.end())
    fed = prolog.end()
    strict = bool(prolog[0])
    for line in lines:
        strict = strict or "<![CDATA[" in line
        for piece in _RECORD_START.split(line if strict else _BARE.sub(lambda sign: _HIDDEN[sign[0]], line)):
            offset, fed = fed, fed + len(piece)
            if parser:
                in_record = builder.record_line
                if _feed(parser, piece, builder, source):
                    continue
                parser = None
                # A record that was never closed must not take the next one with it.
                if not in_record:
                    continue
            if _RECORD_START.match(piece):
                parser = _Parser(builder, number, offset)
                parser = parser if _feed(parser, piece, builder, source) else None
        yield from builder.items
        builder.items.clear()
        number += line.endswith(("\r", "\n"))
    if not source.head:
        return
    if parser and builder.open:
        yield source.refuse(
            number, tr("the file ends before its elements are closed"), tr("it may be cut short")
        )
    elif parser and _feed(parser, f"</{_WRAPPER}>", builder, source, final=True):
        builder.finish()
    yield from builder.items


def _feed(parser: _Parser, piece: str, builder: Builder, source: Source, *, final: bool = False) -> bool:
    try:
        parser.feed(piece, final=final)
    except MarkupError as error:
        problem = source.refuse(builder.record_line or parser.line, str(error))
    except expat.ExpatError as error:
        problem = source.refuse(
            parser.line, tr("this is not well-formed XML: {code}", code=expat.ErrorString(error.code))
        )
        if is_damaged(piece):
            problem = source.refuse(
                parser.line, tr("this line has bytes that are not valid text"), encoding_hint()
            )
    else:
        return True
    builder.items.append(problem)
    builder.abandon()
    return False
