"""The cells of an Excel workbook, as the text that Excel shows."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import cache
from typing import IO, Any

from medrules.corpus import limits
from medrules.corpus.streams import unusable
from medrules.model.diagnostics import MedrulesError

Rows = Iterator[tuple[int, list[str]]]
_Cells = Iterator[tuple[int, tuple[Any, ...]]]

_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_LAST_ROW = 1_048_576


def cell_text(value: object) -> str:
    """A typed value from a workbook, Parquet or JSON, as text."""
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    return value.isoformat() if isinstance(value, date | time) else str(value)


class Unworked(str):
    """A cell that holds an error, or a formula with no saved text. A note that starts with = becomes one."""


def read_sheets(stream: IO[bytes], path: str) -> Iterator[tuple[str, Rows]]:
    """Each sheet's name and its numbered rows."""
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
        yield name, _rows(cells(index, values=False), cells(index, values=True), path)


def _rows(rows: _Cells, values: _Cells, path: str) -> Rows:
    for _ in range(_LAST_ROW + 1):
        with _reading(path):
            number, row = next(rows, (0, ()))
            if not number:
                return
            saved = row
            if any(cell.data_type == "f" for cell in row):
                saved = next(own for at, own in values if at == number)
            cells = [
                Unworked(_shown(value)) if _is_unworked(cell, value) else _shown(value)
                for cell, value in zip(row, saved, strict=True)
            ]
        yield number, cells
    raise unusable(path, _LAST_ROW + 1, "this sheet has more rows than a workbook can hold")


def _is_unworked(cell: Any, saved: Any) -> bool:
    """Programs that write formulas without working them out save nothing, or 0, as the value."""
    return saved.data_type == "e" or (cell.data_type == "f" and saved.data_type == "n" and not saved.value)


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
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
        raise unusable(path, 0, f"the workbook unpacks to {total:,} bytes, over the limit", "save it as CSV")
    for part in parts:
        with archive.open(part) as content:
            if part.filename.endswith((".xml", ".rels")) and b"<!DOCTYPE" in content.read(1 << 16):
                raise unusable(path, 0, "the workbook declares XML entities, which are not read")


@contextmanager
def _reading(path: str) -> Iterator[None]:
    """openpyxl fails with errors of any type, and both they and its warnings may quote a cell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except MedrulesError:
        raise
    except Exception:
        hint = "if it has a password or is an old .xls file, save it as a plain .xlsx"
        raise unusable(path, 0, "this is not a readable XLSX workbook", hint) from None
