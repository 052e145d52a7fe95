"""The rows of any CSV, TSV or XLSX file, with their line numbers."""

import csv
import io
import re
import unicodedata
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from medrules.corpus import limits
from medrules.corpus.source import ENCODING_HINT, ReadOptions, Source
from medrules.corpus.streams import is_damaged, unusable
from medrules.corpus.workbooks import Unworked, read_sheets

_SEPARATORS = ",\t;"
_MOST_REREADS = 10
_DOS_END = "\x1a"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)


class Row(NamedTuple):
    """`line` is where the row starts. A row with a `fault` could not be split into cells."""

    line: int
    cells: list[str]
    fault: str = ""


def header_key(name: str) -> str:
    """The form in which column names are compared: width, case, spaces, `_` and `-` do not count."""
    return re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", name)).casefold()


def read_rows(
    path: str | PathLike[str], encoding: str | None = None, sheet: str | None = None
) -> Iterator[Row]:
    """The rows that are not empty, of a text table or of a workbook's first sheet. A bad row raises."""
    with Path(path).open("rb") as stream:
        source = Source(str(path), stream, ReadOptions(encoding=encoding, sheet=sheet))
        is_workbook = stream.peek(4).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
        sheets = workbook_rows(source) if is_workbook else iter([("", delimited_rows(source))])
        for _, rows in islice(sheets, 1):
            for row in rows:
                if row.fault:
                    raise unusable(source.path, row.line, row.fault)
                if any(map(is_damaged, row.cells)):
                    message = "this row has bytes that are not valid text"
                    raise unusable(source.path, row.line, message, ENCODING_HINT)
                yield Row(row.line, list(map(str, row.cells)))


def workbook_rows(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    """Every sheet, or only the one that the options name."""
    wanted = source.options.sheet
    stream = source.stream if source.stream.seekable() else io.BytesIO(source.stream.read())
    names = []
    for name, rows in read_sheets(stream, source.path):
        names.append(name)
        if wanted is None or header_key(name) == header_key(wanted):
            yield name, (Row(line, cells) for line, cells in rows if any(map(_is_filled, cells)))
    if wanted is not None and header_key(wanted) not in map(header_key, names):
        raise unusable(source.path, 0, f"there is no sheet {wanted}", f"the sheets are {', '.join(names)}")


def _is_filled(cell: str) -> bool:
    return bool(cell.strip()) or isinstance(cell, Unworked)


def delimited_rows(source: Source) -> Iterator[Row]:
    csv.field_size_limit(limits.LINE_CHARACTERS)
    lines = source.lines()
    if hinted := _EXCEL_HINT.match(source.head):
        next(lines)
        return _split(lines, hinted[1], 2, source.path)
    return _split(lines, separator_of(source), 1, source.path)


def separator_of(source: Source) -> str:
    """The separator that splits most of the first rows into the same number of cells."""
    usual = "\t" if source.options.format == "tsv" or ".tsv" in source.path.lower() else ","

    def regularity(separator: str) -> tuple[float, bool, int, bool]:
        widths: list[int] = []
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(source.head, newline=""), delimiter=separator)
            widths.extend(len(cells) for cells in islice(filter(None, rows), 2 * limits.ROWS_ABOVE_HEADER))
        width, count = max(
            (pair for pair in Counter(widths).items() if pair[0] > 1), key=lambda p: p[::-1], default=(1, 0)
        )
        from_start = widths[:1] == [width] and width > 1
        # In a table of one column, a few cells may well hold a semicolon.
        if separator not in (usual, "\t") and not from_start and count < max(2, len(widths) / 4):
            return 0, False, 0, False
        # A share, not a count: the wrong separator breaks a quoted cell into many rows.
        return count / max(len(widths), 1), from_start, width, separator == usual

    return max(_SEPARATORS, key=regularity)


def _split(lines: Iterator[str], separator: str, line: int, path: str) -> Iterator[Row]:
    """A stray quote would swallow the rows after it, so after a fault they are read again."""
    again: deque[str] = deque()
    taken: list[str] = []
    reread = 0

    def feed() -> Iterator[str]:
        while text := again.popleft() if again else next(lines, ""):
            taken.append(text)
            yield text

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, strict=True):
                if any(map(str.strip, cells)) and cells != [_DOS_END]:
                    yield Row(line, cells)
                line += len(taken)
                taken.clear()
            return
        except csv.Error:
            # Quotes that are wrong in every row would make this quadratic.
            reread += len(taken)
            if reread > _MOST_REREADS * (line + len(taken)):
                raise unusable(
                    path, line, "too many quotation marks are not closed; the rest was not read"
                ) from None
            first = taken[0].rstrip("\r\n")
            # Exports that never quote have cells such as `"痛い"と訴える`.
            if first.count('"') % 2 == 0:
                yield Row(line, first.split(separator))
            else:
                yield Row(line, [], "a quotation mark in this row is not closed where the cell ends")
            again.extendleft(reversed(taken[1:]))
            line += 1
            taken.clear()
