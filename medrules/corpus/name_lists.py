"""A list of disease names: one on each line, or a column of a table."""

import io
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from medrules.corpus import limits
from medrules.corpus.delimited import first_rows
from medrules.corpus.headers import has_name
from medrules.corpus.rows import Row
from medrules.corpus.source import ReadOptions, Source
from medrules.corpus.streams import unusable
from medrules.corpus.tables import checked_rows, is_workbook, table_rows
from medrules.messages import deferred, tr

NAME_COLUMNS = ("diagnosis", "disease", "wording", "病名", "傷病名", "診断名", "診断", "疾患名")
LONGEST_NAME = 1_000
_COLUMN_HINT = deferred("name it with --column, or give its number if the table has no header")


@dataclass(frozen=True)
class NameList:
    """Each row is as wide as `header`, and has its name at `column`."""

    header: list[str]
    column: int
    rows: list[list[str]]


def read_names(data: bytes, path: str, options: ReadOptions, column: str | None = None) -> NameList:
    """`column` is a header, or counts from 1 in a table that has none. `path` is not opened."""
    number = int(column) if column and column.isdecimal() else None
    wanted = () if number is not None else (column,) if column else NAME_COLUMNS

    def opened() -> Source:
        return Source(path, io.BufferedReader(io.BytesIO(data)), options)

    is_table = is_workbook(data) or number is not None or _is_table(opened(), wanted)
    rows = list(table_rows(opened()) if is_table else checked_rows(path, _lines(opened())))
    above = enumerate(islice(rows, limits.ROWS_ABOVE_HEADER + 1))
    headers = [at for at, row in above if has_name(row.cells, wanted)]
    # A title may be the very word that heads the column.
    top = max(headers, key=lambda at: _filled(rows[at]), default=None)
    body = rows if top is None else rows[top + 1 :]
    if not body:
        raise unusable(path, 0, tr("there are no names in this file"))
    width = max(map(_width, rows))
    if top is not None:
        names, at = rows[top].cells[:width], _named_column(path, rows[top], wanted)
        # A separator inside a name, with no quotes around it, would cut the name short.
        if wider := next((row for row in body if _width(row) > len(rows[top].cells)), None):
            raise unusable(path, wider.line, tr("this row has more cells than the header"))
    elif number is not None and 1 <= number <= width:
        names, at = [], number - 1
    elif column:
        raise unusable(
            path, 0, tr("there is no column {column}", column=column), tr("check --column and --sheet")
        )
    elif width == 1:
        names, at = ["name"], 0
    else:
        raise unusable(path, rows[0].line, tr("no column of disease names was recognised"), tr(_COLUMN_HINT))
    header = [name.strip() or f"column {n}" for n, name in enumerate(_padded(names, width), 1)]
    table = [_padded(row.cells, width) for row in body]
    for row, cells in zip(body, table, strict=True):
        if at in row.unworked:
            raise unusable(path, row.line, tr("this name is an error, or a formula with no saved value"))
        if len(cells[at]) > LONGEST_NAME:
            raise unusable(
                path,
                row.line,
                tr("a name may have at most {longest_name:,} characters", longest_name=LONGEST_NAME),
            )
    return NameList(header, at, table)


def _is_table(source: Source, wanted: tuple[str, ...]) -> bool:
    """In a plain list, a comma is part of a name."""
    if PurePath(source.path).suffix.lower() in (".csv", ".tsv") or "\t" in source.head:
        return True
    return any(len(row.cells) > 1 and has_name(row.cells, wanted) for row in first_rows(source))


def _lines(source: Source) -> list[Row]:
    names = (line.strip("\ufeff\x1a \u3000\r\n") for line in source.lines())
    return [Row(number, [name]) for number, name in enumerate(names, 1) if name]


def _named_column(path: str, header: Row, wanted: tuple[str, ...]) -> int:
    places = [at for at, name in enumerate(header.cells) if has_name([name], wanted)]
    if len(places) > 1:
        listed = ", ".join(header.cells[at].strip() for at in places)
        raise unusable(
            path,
            header.line,
            tr("several columns may hold the names: {listed}", listed=listed),
            tr("choose with --column"),
        )
    return places[0]


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _width(row: Row) -> int:
    return max((n for n, cell in enumerate(row.cells, 1) if cell.strip()), default=0)


def _padded(cells: list[str], width: int) -> list[str]:
    return [*cells[:width], *[""] * (width - len(cells))]
