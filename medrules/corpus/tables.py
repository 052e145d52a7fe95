"""The rows of any CSV, TSV or XLSX file, with their line numbers."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path

from medrules.corpus.delimited import delimited_rows
from medrules.corpus.rows import Row, header_key, is_total
from medrules.corpus.source import ReadOptions, Source, encoding_hint
from medrules.corpus.streams import is_damaged, unusable
from medrules.corpus.workbooks import read_sheets
from medrules.messages import tr


def read_rows(
    path: str | PathLike[str], encoding: str | None = None, sheet: str | None = None
) -> Iterator[Row]:
    """The rows of a text table or a first sheet, without empty rows and totals. A bad row raises."""
    with Path(path).open("rb") as stream:
        yield from table_rows(Source(str(path), stream, ReadOptions(encoding=encoding, sheet=sheet)))


def is_workbook(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def table_rows(source: Source) -> Iterator[Row]:
    """The same, of a buffered stream that is open."""
    assert isinstance(source.stream, io.BufferedReader)
    sheets = (
        workbook_rows(source) if is_workbook(source.stream.peek(4)) else iter([("", delimited_rows(source))])
    )
    for _, rows in islice(sheets, 1):
        yield from checked_rows(source.path, rows)


def checked_rows(path: str, rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if row.fault:
            raise unusable(path, row.line, row.fault)
        if any(map(is_damaged, row.cells)):
            raise unusable(path, row.line, tr("this row has bytes that are not valid text"), encoding_hint())
        if not is_total(row.cells):
            yield row


def workbook_rows(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    """Every sheet, or only the one that the options name."""
    wanted = source.options.sheet
    stream = source.stream if source.stream.seekable() else io.BytesIO(source.stream.read())
    names = []
    for name, rows in read_sheets(stream, source.path):
        names.append(name)
        if wanted is None or header_key(name) == header_key(wanted):
            yield name, rows
    if wanted is not None and header_key(wanted) not in map(header_key, names):
        raise unusable(
            source.path,
            0,
            tr("there is no sheet {wanted}", wanted=wanted),
            tr("the sheets are {names}", names=", ".join(names)),
        )
