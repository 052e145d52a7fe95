"""The rows of a CSV or TSV file, also from the systems that do not quote as they should."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from medrules.corpus import limits
from medrules.corpus.rows import Row
from medrules.corpus.source import Source
from medrules.corpus.streams import unusable
from medrules.messages import deferred, tr
from medrules.model.diagnostics import MedrulesError

_SEPARATORS = ",\t;"
_MOST_REREADS = 10
_DOS_END = "\x1a"
_QUOTE = '"'
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_SERIAL = re.compile(r"([A-Za-z_-]*)(\d{1,18})")
_NOT_CLOSED = deferred("a quotation mark in this row is not closed where the cell ends")
_TWO_READINGS = deferred(
    "a quotation mark joins this row to lines that look like rows: remove it, or save as XLSX"
)


def delimited_rows(source: Source) -> Iterator[Row]:
    return _rows(source.lines(), source)


def first_rows(source: Source) -> list[Row]:
    """The rows at the start, without using the source up."""
    rows: list[Row] = []
    with suppress(MedrulesError):
        rows.extend(islice(_rows(io.StringIO(source.head, newline=""), source), 2 * limits.ROWS_ABOVE_HEADER))
    return rows


def _rows(lines: Iterator[str], source: Source) -> Iterator[Row]:
    csv.field_size_limit(limits.LINE_CHARACTERS)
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
    """A stray quote would swallow the rows after it, so those are then read again."""
    again: deque[str] = deque()
    taken: list[str] = []
    reread = width = 0

    def feed() -> Iterator[str]:
        while text := again.popleft() if again else next(lines, ""):
            # Files that were joined together may each have brought a BOM.
            taken.append(text if taken else text.removeprefix("\ufeff"))
            yield taken[-1]

    while True:
        with suppress(csv.Error):
            for cells in csv.reader(feed(), delimiter=separator, strict=True):
                if _has_ditto_marks(taken, cells, separator, width):
                    break
                if _are_numbered_rows(taken, separator, width):
                    yield Row(line, [], tr(_TWO_READINGS))
                elif any(map(str.strip, cells)) and cells != [_DOS_END]:
                    width = len(cells)
                    yield Row(line, cells)
                line += len(taken)
                taken.clear()
            else:
                return
        # Quotes that are wrong in every row would make this quadratic.
        reread += len(taken)
        if reread > _MOST_REREADS * (line + len(taken)):
            raise unusable(path, line, tr("too many quotation marks are not closed; the rest was not read"))
        cells = _loose_cells(taken[0], separator, width)
        yield Row(line, cells, "" if cells else tr(_NOT_CLOSED))
        again.extendleft(reversed(taken[1:]))
        line += 1
        taken.clear()


def _plain_cells(line: str, separator: str) -> list[str]:
    return line.rstrip("\r\n").split(separator)


def _has_ditto_marks(lines: list[str], cells: list[str], separator: str, width: int) -> bool:
    """Whether what was read as a quoted cell runs from one `"` that is a cell in itself to another."""
    if _QUOTE not in lines[0] or (len(lines) == 1 and len(cells) == width):
        return False
    rows = [_plain_cells(line, separator) for line in lines if line.strip()]
    return width > 1 and _QUOTE in rows[0] and _QUOTE in rows[-1] and all(len(row) == width for row in rows)


def _are_numbered_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether the lines of one quoted cell are also whole rows, whose first cells count upwards."""
    if len(lines) == 1 or width < 2 or any(line.count(separator) != width - 1 for line in lines):
        return False
    serials = [_SERIAL.fullmatch(line.partition(separator)[0]) for line in lines]
    return all(a and b and a[1] == b[1] and int(a[2]) < int(b[2]) for a, b in pairwise(serials))


def _loose_cells(line: str, separator: str, width: int) -> list[str]:
    """The cells of a line whose writer did not double its quotes; none if a quote is left open."""
    plain = _plain_cells(line, separator)
    if _QUOTE in plain and len(plain) == width:
        return plain
    cells: list[str] = []
    opened: list[str] = []
    for piece in plain:
        if not opened and not piece.startswith(_QUOTE):
            cells.append(piece)
            continue
        opened.append(piece)
        if piece.endswith(_QUOTE) and opened != [_QUOTE]:
            cells.append(separator.join(opened)[1:-1])
            opened.clear()
    # Exports that never quote have cells such as `"痛い"と訴える`.
    if opened:
        return [] if "".join(opened).count(_QUOTE) % 2 else cells + opened
    return plain if len(cells) < len(plain) == width else cells
