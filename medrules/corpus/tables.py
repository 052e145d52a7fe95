"""The rows of any CSV, TSV or XLSX file, with their line numbers."""

import io
from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path

from medrules.corpus.delimited import delimited_rows
from medrules.corpus.rows import Row, header_key, is_total
from medrules.corpus.source import ENCODING_HINT, ReadOptions, Source
from medrules.corpus.streams import is_damaged, unusable
from medrules.corpus.workbooks import read_sheets


def read_rows(
    path: str | PathLike[str], encoding: str | None = None, sheet: str | None = None
) -> Iterator[Row]:
    """The rows of a text table or a first sheet, without empty rows and totals. A bad row raises."""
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
        raise unusable(source.path, 0, f"there is no sheet {wanted}", f"the sheets are {', '.join(names)}")
