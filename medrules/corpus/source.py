"""What every reader is given, and what it yields."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import IO

from msgspec import Struct

from medrules.corpus import limits
from medrules.corpus.labels import label_named
from medrules.corpus.layout import Layout
from medrules.corpus.streams import byte_blocks, is_damaged, lines_of, text_blocks, unusable
from medrules.messages import advice, tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.model.documents import Annotation, Document

# The field that says which column a text came from, when several hold text.
COLUMN = "column"


def encoding_hint() -> str:
    naming = advice("name the file's encoding with {option}, such as cp932 or euc-jp", "--encoding")
    return naming or tr("save the file as UTF-8")


def too_long() -> str:
    return tr("the text is over {most:,} characters long", most=limits.DOCUMENT_CHARACTERS)


# ISO-2022-JP is valid ASCII, in which nothing would be found and no one would be told.
_JIS_ESCAPE = "\x1b$B"
_HEAD = 20_000


@dataclass(frozen=True)
class ReadOptions:
    """What is left unset is worked out from each file.

    `gold` asks for the labels as well, and `labels` renames them. One that is renamed to "" is dropped.
    """

    format: str | None = None
    encoding: str | None = None
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    keep: tuple[str, ...] = ()
    sheet: str | None = None
    gold: bool = False
    labels: tuple[tuple[str, str], ...] = ()
    keep_if_there: tuple[str, ...] = ()

    @cached_property
    def label_map(self) -> dict[str, str]:
        return {name.lower(): label for name, label in self.labels}

    def label(self, name: str) -> str:
        return self.label_map.get(name.lower(), label_named(name))

    @property
    def fields(self) -> tuple[str, ...]:
        """The names of the fields that go with each document into the results."""
        return self.keep + (COLUMN,) * (len(self.text_columns) > 1 and COLUMN not in self.keep)


class Record(Struct, frozen=True):
    """A document and where it stands. `metadata` is that of its MedTxt file. Gold in XML has a `layout`."""

    document: Document
    at: Location
    metadata: tuple[tuple[str, str], ...] = ()
    layout: Layout | None = None


# A diagnostic is an error when a record was refused, and a warning when something else was passed over.
Item = Record | Diagnostic


def no_text(failed: int) -> MedrulesError:
    """What ends a run that read nothing, whose empty results must not replace good ones."""
    reason = tr("{failed:,} failed", failed=failed) if failed else tr("the input holds no text")
    return MedrulesError(tr("no document could be read; {reason}", reason=reason))


@dataclass
class Source:
    """One open input. Its text can be read once, as `blocks` or as `lines`."""

    path: str
    stream: IO[bytes]
    options: ReadOptions
    _cut_short: bool = False

    def _note_damage(self) -> None:
        self._cut_short = True

    @cached_property
    def _text(self) -> tuple[str, Iterator[str]]:
        blocks = text_blocks(byte_blocks(self.stream, self._note_damage), self.options.encoding)
        head = ""
        for block in blocks:
            head += block
            if len(head) >= _HEAD:
                break
        return head, blocks

    @property
    def head(self) -> str:
        """The start of the text, which can be looked at without using it up."""
        return self._text[0]

    @property
    def is_long(self) -> bool:
        """Whether there may be more than `head`."""
        return len(self.head) >= _HEAD

    def blocks(self) -> Iterator[str]:
        yield self.head
        yield from self._text[1]
        if self._cut_short:
            raise unusable(
                self.path, 0, tr("the gzip data is cut short or damaged, and the rest was not read")
            )

    def lines(self) -> Iterator[str]:
        return lines_of(self.blocks(), self.path)

    def refuse(self, line: int, message: str, hint: str = "") -> Diagnostic:
        """Report a bad record. The message must not quote it, as it may be a patient's."""
        return Diagnostic("bad-record", message, Location(self.path, line), hint)

    def record(
        self,
        line: int,
        name: str,
        text: str,
        gold: tuple[Annotation, ...] | None = None,
        fields: dict[str, str] | None = None,
    ) -> Item:
        """A checked record. One with no id is named after its place."""
        at = Location(self.path, line)
        if len(text) > limits.DOCUMENT_CHARACTERS:
            return self.refuse(line, too_long())
        if is_damaged(text) or is_damaged(name) or (fields and any(map(is_damaged, fields.values()))):
            return self.refuse(line, tr("this record has bytes that are not valid text"), encoding_hint())
        if _JIS_ESCAPE in text:
            return self.refuse(line, tr("this record is in ISO-2022-JP"), encoding_hint())
        # A file's name may itself be undecodable.
        name = name or str(at).encode(errors="backslashreplace").decode()
        return Record(Document(name, text, gold, fields or {}), at)
