"""Tables for Excel, in which every text stays text."""

import csv
import errno
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import IO, Any, NamedTuple

from medrules.messages import tr

Cell = str | int | float | date | None

PROVENANCE = "Provenance"
EXCEL_ROWS = 1_048_576
EXCEL_CELL = 32_767
_CUT = "…[cut to fit Excel]"
# Excel reads full-width signs as a formula too.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TERMINAL_CONTROL = re.compile("[\x80-\x9f]")
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


class Marked(NamedTuple):
    """A text whose middle part stands out."""

    before: str
    text: str
    after: str


SheetCell = Cell | Marked


class Sheet(NamedTuple):
    """A column of width 0 is hidden. `choices` has the words to pick from, by a column's name."""

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[SheetCell]]
    widths: Sequence[int] = ()
    choices: Mapping[str, Sequence[str]] | None = None
    wrap: bool = False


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


def xlsx_bytes(
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    title: str = "Sheet",
    provenance: Sequence[tuple[str, str]] = (),
) -> bytes:
    out = io.BytesIO()
    write_xlsx(out, header, rows, title, provenance=provenance)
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
    return write_workbook(out, [Sheet(title, header, rows, widths)], provenance)


def write_workbook(
    out: IO[bytes], sheets: Iterable[Sheet], provenance: Sequence[tuple[str, str]] = ()
) -> int:
    from lxml.etree import LxmlError
    from openpyxl import Workbook

    from medrules.corpus.spooling import save, spool

    book = Workbook(write_only=True)
    try:
        for sheet in sheets:
            page = _new_page(book, sheet, sheet.title)
            for number, row in enumerate(sheet.rows):
                if number and number % (EXCEL_ROWS - 1) == 0:
                    page = _new_page(book, sheet, f"{sheet.title} {number // (EXCEL_ROWS - 1) + 1}")
                page.append([_cell(page, value, wrap=sheet.wrap) for value in row])
        if provenance:
            about = book.create_sheet(PROVENANCE)
            about.column_dimensions["A"].width = about.column_dimensions["B"].width = 48
            spool(about)
            for pair in provenance:
                about.append([_cell(about, text) for text in pair])
        save(book, out)
    except BaseException as error:
        # A sheet left open would print a traceback of its own when it is collected.
        for page in book.worksheets:
            with suppress(Exception):
                page.close()
        if isinstance(error, LxmlError):
            raise OSError(
                errno.EIO, tr("the temporary folder has no room for the workbook ({error})", error=error)
            ) from None
        raise
    return len(book.worksheets)


def _new_page(book: Any, sheet: Sheet, title: str) -> Any:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    from medrules.corpus.spooling import spool

    page = book.create_sheet(title)
    page.freeze_panes = "A2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.header))}{EXCEL_ROWS}"
    for column, width in enumerate(sheet.widths or [16] * len(sheet.header), 1):
        page.column_dimensions[get_column_letter(column)].width = width
        page.column_dimensions[get_column_letter(column)].hidden = not width
    for name, words in (sheet.choices or {}).items():
        letter = get_column_letter(sheet.header.index(name) + 1)
        choice = DataValidation("list", f'"{",".join(words)}"', allow_blank=True, showErrorMessage=True)
        choice.add(f"{letter}2:{letter}{EXCEL_ROWS}")
        page.data_validations.append(choice)
    cells = [_cell(page, name) or _cell(page, " ") for name in sheet.header]
    for cell in cells:
        cell.font = Font(bold=True)
    spool(page)
    page.append(cells)
    return page


def _cell(page: Any, value: SheetCell, *, wrap: bool = False) -> Any:
    if not value or not isinstance(value, str | Marked):
        return value
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(page, _rich_text(value) if isinstance(value, Marked) else _cell_text(value))
    cell.data_type = "s"
    if wrap:
        from openpyxl.styles import Alignment

        cell.alignment = Alignment(wrap_text=True, vertical="top")
    return cell


def _rich_text(marked: Marked) -> Any:
    from openpyxl.cell.rich_text import CellRichText, TextBlock
    from openpyxl.cell.text import InlineFont
    from openpyxl.styles import Color

    before, text, after = map(_cell_text, marked)
    stressed = TextBlock(InlineFont(b=True, color=Color("FFC00000")), text)
    # Excel calls a workbook damaged if a run of text is only white space.
    parts = [before] * bool(before.strip()) + [stressed] + [after] * bool(after.strip())
    return CellRichText(parts)


def _cell_text(text: str) -> str:
    text = _LOOKS_ESCAPED.sub("_x005F_", visible(text))
    if len(text) > EXCEL_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * EXCEL_CELL:
        text = units[: 2 * (EXCEL_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    return text
