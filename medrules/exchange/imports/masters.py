"""What the three masters of 社会保険診療報酬支払基金 (SSK) have in common."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from medrules.corpus.limits import ROWS_ABOVE_HEADER
from medrules.corpus.rows import Row
from medrules.exchange.imports.base import Dictionary
from medrules.exchange.imports.files import Table
from medrules.messages import advice, deferred, joined, tr


class Master(NamedTuple):
    """Columns count from 0. `columns` is the least that a row has: later releases add more."""

    kind: str
    title: str
    columns: int
    name: int
    digits: int


MASTERS = {
    "B": Master("ssk-disease", "傷病名マスター", 24, 5, 7),
    "Z": Master("ssk-modifier", "修飾語マスター", 19, 6, 4),
    "Y": Master("ssk-drug", "医薬品マスター", 38, 4, 9),
}
_UNCHANGED, _CHANGED = "0", "5"
_WITHDRAWN = ("1", "9")
_MANY_COLUMNS = 10
_AS_DOWNLOADED = deferred("import the file as it was downloaded")
_NUMBER = re.compile(r"\d(\.\d+)?E[+-]\d+")


def master_rows(table: Table, letter: str, dictionary: Dictionary) -> Iterator[Row]:
    """The live rows of a full master, each with its code whole. Anything else is refused."""
    master = MASTERS[letter]
    rows = table.rows()
    first = _first_row(table, rows, master, dictionary)
    codes: set[str] = set()
    flags: set[str] = set()
    for row in chain([first], rows):
        cells = [cell.strip() for cell in row.cells]
        dictionary.rows += 1
        # A spreadsheet drops the empty cells at the end of a row.
        if table.is_workbook:
            cells += [""] * (len(first.cells) - len(cells))
        if len(cells) < max(master.columns, len(first.cells)) or cells[1] != letter:
            message = tr("this is not a whole row of the {title}", title=master.title)
            raise table.error(row.line, message, joined(tr("the file may be cut short"), tr(_AS_DOWNLOADED)))
        cells[2] = restored_code(table, row.line, cells[2], master.digits)
        if not (cells[0].isdigit() and cells[2].isdigit() and len(cells[2]) == master.digits):
            message = tr(
                "column 1 must be a digit, and column 3 a code of {digits} digits", digits=master.digits
            )
            raise table.error(row.line, message, tr(_AS_DOWNLOADED))
        flags.add(cells[0])
        if cells[0] == _CHANGED and not cells[master.name]:
            raise _update_file(table, row.line, master, tr("this changed row leaves the name out"))
        if cells[0] in _WITHDRAWN:
            dictionary.skip(tr("erased or abolished"), row.line)
        elif cells[2] in codes:
            dictionary.skip(tr("the code of an earlier row"), row.line)
        elif dictionary.accepts(cells[master.name], row.line):
            codes.add(cells[2])
            yield Row(row.line, cells)
    if _UNCHANGED not in flags:
        raise _update_file(table, 0, master, tr("every row is marked as new, changed or abolished"))


def restored_code(table: Table, line: int, code: str, length: int) -> str:
    """A code of fixed length with the leading zeros that a spreadsheet drops."""
    if _NUMBER.fullmatch(code):
        raise table.error(
            line, tr("a spreadsheet has turned a code into the number {code}", code=code), tr(_AS_DOWNLOADED)
        )
    return code.zfill(length) if code.isdigit() else code


def _first_row(table: Table, rows: Iterator[Row], master: Master, dictionary: Dictionary) -> Row:
    for row in islice(rows, ROWS_ABOVE_HEADER):
        if (letter := "".join(row.cells[1:2]).strip()) in MASTERS and len(row.cells) > _MANY_COLUMNS:
            if (found := MASTERS[letter]) != master:
                message = tr("this is the {title}, not the {other}", title=found.title, other=master.title)
                raise table.error(row.line, message, advice("import it with {option}", f"--as {found.kind}"))
            return row
        dictionary.rows += 1
        dictionary.skip(tr("a title or header"), row.line)
    hint = joined(
        advice("for a table with headers, use {option}", "--as table"),
        advice("for the MEDIS master, {option}", "--as medis"),
    )
    letter = next(letter for letter, known in MASTERS.items() if known == master)
    raise table.error(
        1,
        tr(
            "this is not the {title}, whose rows have {letter} in column 2", title=master.title, letter=letter
        ),
        hint,
    )


def _update_file(table: Table, line: int, master: Master, sign: str) -> Exception:
    message = tr("this is an update file, not the full {title}: {sign}", title=master.title, sign=sign)
    return table.error(line, message, tr("download the full file (全件ファイル)"))
