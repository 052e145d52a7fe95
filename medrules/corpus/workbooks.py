"""The cells of an Excel workbook, as the text that Excel shows."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from functools import cache
from typing import IO, Any

from medrules.corpus import limits
from medrules.corpus.rows import Row
from medrules.corpus.streams import unusable
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

_Cells = Iterator[tuple[int, tuple[Any, ...]]]

_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_LAST_ROW = 1_048_576
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
# Excel's built-in Japanese formats for dates and times, which openpyxl takes for plain numbers.
_JAPANESE_DATES = frozenset([*range(27, 37), *range(50, 59)])


def cell_text(value: object) -> str:
    """A typed value from a workbook, Parquet or JSON, as text."""
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    return value.isoformat() if isinstance(value, date | time) else str(value)


def read_sheets(stream: IO[bytes], path: str) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each sheet's name and its rows that are not empty."""
    import openpyxl

    # openpyxl shows either formulas or their saved values. Only a workbook with formulas is opened twice.
    @cache
    def sheets(*, values: bool) -> list[Any]:
        return openpyxl.load_workbook(stream, read_only=True, data_only=values, keep_links=False).worksheets

    def cells(index: int, *, values: bool) -> _Cells:
        sheet = sheets(values=values)[index]
        # Some systems write a wrong size, which openpyxl would trust, dropping the rows beyond it.
        sheet.reset_dimensions()
        yield from enumerate(sheet.iter_rows(), 1)

    with _reading(path):
        _check_size(stream, path)
        names = [sheet.title for sheet in sheets(values=False)]
    for index, name in enumerate(names):
        rows = _rows(cells(index, values=False), cells(index, values=True), path)
        yield name, _with_merged_cells(rows, sheets(values=False)[index], path)


def _rows(rows: _Cells, values: _Cells, path: str) -> Iterator[Row]:
    for _ in range(_LAST_ROW + 1):
        with _reading(path):
            number, row = next(rows, (0, ()))
            if not number:
                return
            saved = row
            if any(cell.data_type == "f" for cell in row):
                saved = next(cells for at, cells in values if at == number)
            cells = list(map(_shown, saved))
            unworked = frozenset(at for at, cell in enumerate(row) if _is_unworked(cell, saved[at]))
        if unworked or any(map(str.strip, cells)):
            yield Row(number, cells, unworked=unworked)
    raise unusable(path, _LAST_ROW + 1, tr("this sheet has more rows than a workbook can hold"))


def _with_merged_cells(rows: Iterator[Row], sheet: Any, path: str) -> Iterator[Row]:
    """A cell that is merged downwards holds for each of its rows. Across, it stays in its first column."""
    with _reading(path):
        starts = _merges(sheet)
    running: dict[int, tuple[int, str]] = {}
    for row in rows:
        running = {column: merge for column, merge in running.items() if row.line <= merge[0]}
        cells = row.cells + [""] * (max(running, default=-1) + 1 - len(row.cells))
        for column, (_, text) in running.items():
            cells[column] = text
        merged = frozenset(running)
        for column, last in starts.pop(row.line, ()):
            if column < len(cells):
                running[column] = last, cells[column]
        yield row._replace(cells=cells, merged=merged)


def _merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """The column and last row of each merge, by first row. A streaming openpyxl does not give them."""
    from openpyxl.utils import column_index_from_string

    found: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as xml:
        tail = b""
        while block := xml.read(1 << 20):
            for column, first, last in _MERGE.findall(tail + block):
                merge = column_index_from_string(column.decode()) - 1, int(last)
                found.setdefault(int(first), []).append(merge)
            tail = block[-100:]
    return found


def _is_unworked(cell: Any, saved: Any) -> bool:
    """Programs that write formulas without working them out save nothing, or 0, as the value."""
    return saved.data_type == "e" or (cell.data_type == "f" and saved.data_type == "n" and not saved.value)


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, int | float) and cell.style_array.numFmtId in _JAPANESE_DATES:
        from openpyxl.utils.datetime import from_excel

        with suppress(OverflowError, ValueError):
            value = from_excel(value, cell.parent.parent.epoch)
    text = cell_text(value)
    # An id such as 000123 is often a number with the format 000000.
    padded = text.isdigit() and not cell.number_format.strip("0")
    return text.zfill(len(cell.number_format)) if padded else text


def _check_size(stream: IO[bytes], path: str) -> None:
    archive = zipfile.ZipFile(stream)
    parts = archive.infolist()
    in_memory = sum(part.file_size for part in parts if "worksheets/" not in part.filename)
    total = sum(part.file_size for part in parts)
    if total > limits.UNPACKED_WORKBOOK_BYTES or in_memory > limits.WORKBOOK_PART_BYTES:
        raise unusable(
            path,
            0,
            tr("the workbook unpacks to {total:,} bytes, over the limit", total=total),
            tr("save it as CSV"),
        )
    for part in parts:
        with archive.open(part) as content:
            if part.filename.endswith((".xml", ".rels")) and b"<!DOCTYPE" in content.read(1 << 16):
                raise unusable(path, 0, tr("the workbook declares XML entities, which are not read"))


@contextmanager
def _reading(path: str) -> Iterator[None]:
    """openpyxl fails with errors of any type, and both they and its warnings may quote a cell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except MedrulesError:
        raise
    except Exception:
        hint = tr("if it has a password or is an old .xls file, save it as a plain .xlsx")
        raise unusable(path, 0, tr("this is not a readable XLSX workbook"), hint) from None
