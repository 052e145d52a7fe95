"""Tables for Excel, in which every text stays text."""

import csv
import errno
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO, Any

Cell = str | int | float | None

EXCEL_ROWS = 1_048_576
_EXCEL_CELL = 32_767
_CUT = "…[cut to fit Excel]"
# Excel reads full-width signs as a formula too.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TERMINAL_CONTROL = re.compile("[\x80-\x9f]")
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def visible(text: str) -> str:
    """`text` with a stand-in, such as ␛, for each character that XML cannot hold. Offsets do not move."""
    return _NOT_IN_XML.sub(lambda found: chr(0x2400 + ord(found[0])) if found[0] < " " else "\ufffd", text)


def guard(text: str) -> str:
    """A CSV cell that no spreadsheet runs: an apostrophe goes before what could start a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """Undo `guard`, for a CSV file that comes back."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_rows(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    out = io.StringIO()
    safe = ([guard(visible(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Quoting all text keeps a cell whole where Excel splits at semicolons.
    csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(safe)
    return _TERMINAL_CONTROL.sub("\ufffd", out.getvalue()).encode()


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    """A whole CSV file, with the BOM by which Excel knows UTF-8."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerow([guard(visible(name)) for name in header])
    return out.getvalue().encode("utf-8-sig") + csv_rows(rows, separator)


def xlsx_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]], title: str = "Sheet") -> bytes:
    out = io.BytesIO()
    write_xlsx(out, header, rows, title)
    return out.getvalue()


def write_xlsx(
    out: IO[bytes],
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    title: str = "Sheet",
    widths: Sequence[int] = (),
    provenance: Sequence[tuple[str, str]] = (),
) -> int:
    """Rows past Excel's limit continue on further sheets. Returns the number of sheets."""
    from lxml.etree import LxmlError
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    from medrules.corpus.spooling import save, spool

    book = Workbook(write_only=True)

    def text_cell(sheet: Any, text: str) -> Any:
        text = _LOOKS_ESCAPED.sub("_x005F_", visible(text))
        if len(text) > _EXCEL_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * _EXCEL_CELL:
            text = units[: 2 * (_EXCEL_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    def new_sheet() -> Any:
        count = len(book.worksheets)
        sheet = book.create_sheet(f"{title} {count + 1}" if count else title)
        sheet.freeze_panes = "A2"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{EXCEL_ROWS}"
        for column, width in enumerate(widths or [16] * len(header), 1):
            sheet.column_dimensions[get_column_letter(column)].width = width
        cells = [text_cell(sheet, name) for name in header]
        for cell in cells:
            cell.font = Font(bold=True)
        spool(sheet)
        sheet.append(cells)
        return sheet

    try:
        sheet = new_sheet()
        for number, row in enumerate(rows):
            if number and number % (EXCEL_ROWS - 1) == 0:
                sheet = new_sheet()
            sheet.append([text_cell(sheet, it) if it and isinstance(it, str) else it for it in row])
        if provenance:
            about = book.create_sheet("Provenance")
            about.column_dimensions["A"].width = about.column_dimensions["B"].width = 48
            spool(about)
            for pair in provenance:
                about.append([text_cell(about, text) for text in pair])
        save(book, out)
    except BaseException as error:
        # A sheet left open would print a traceback of its own when it is collected.
        for sheet in book.worksheets:
            with suppress(Exception):
                sheet.close()
        if isinstance(error, LxmlError):
            raise OSError(errno.EIO, f"the temporary folder has no room for the workbook ({error})") from None
        raise
    return len(book.worksheets)
