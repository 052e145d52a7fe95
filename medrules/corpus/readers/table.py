"""CSV, TSV and XLSX: a row is a document."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from statistics import mode

import msgspec

from medrules.corpus import limits
from medrules.corpus.columns import ColumnError, Columns, choose_columns, names_id, names_text
from medrules.corpus.source import Item, ReadOptions, Source
from medrules.corpus.streams import unusable
from medrules.corpus.tables import Row, delimited_rows, is_total, workbook_rows
from medrules.model.diagnostics import Diagnostic, MedrulesError


def read(source: Source) -> Iterator[Item]:
    return _records(source, delimited_rows(source), ragged=False)


def read_workbook(source: Source) -> Iterator[Item]:
    """Every sheet that has a text column. The others are named in a warning."""
    passed_over: list[tuple[str, Diagnostic]] = []
    found = False
    for index, (name, rows) in enumerate(workbook_rows(source)):
        sheet = replace(source, path=f"{source.path}[{name}]") if index else source
        started = False
        try:
            for item in _records(sheet, rows, ragged=True):
                found = started = True
                yield item
        except MedrulesError as error:
            if started:
                raise
            passed_over += [(name, problem) for problem in error.diagnostics]
    for name, problem in passed_over:
        # A sheet of notes that cannot be read is a loss; a cover sheet or a legend is not.
        harmless = found and problem.name == "no-header"
        message = f"the sheet {name} was not read: {problem.message}"
        yield msgspec.structs.replace(problem, message=message, severity="warning" if harmless else "error")


def _records(source: Source, rows: Iterator[Row], *, ragged: bool) -> Iterator[Item]:
    """`ragged` rows come from a workbook, where cells cannot have slipped into another column."""
    top: list[Row] = []
    cut_short: tuple[Diagnostic, ...] = ()
    try:
        top.extend(islice(rows, limits.ROWS_ABOVE_HEADER + 1))
    except MedrulesError as error:
        if not top:
            raise
        cut_short = error.diagnostics
    if not top:
        return
    at = _header_index(top, source.options)
    header = top[at].cells
    columns = _columns(source, top[at])
    needed = max(columns.used) + 1
    # Some exports end every row with a separator. In one row alone, it means that a cell was split.
    usual = mode([len(row.cells) for row in top[at + 1 :]] or [0])
    widest = max(len(header), usual) if needed < len(header) else limits.LINE_CHARACTERS
    for line, cells, fault, _, unworked in chain(top[at + 1 :], rows):
        if fault:
            yield source.refuse(line, fault)
        elif is_total(cells):
            continue
        elif not unworked.isdisjoint(columns.texts.values()):
            hint = "store a note that starts with =, + or - as text; recalculate a real formula in Excel"
            yield source.refuse(line, "this text cell holds an error, or a formula with no saved text", hint)
        elif not ragged and (not needed <= len(cells) <= widest or any(map(str.strip, cells[len(header) :]))):
            hint = "a cell that holds a separator or a line break must be in quotation marks"
            yield source.refuse(line, f"this row has {len(cells)} cells and the header {len(header)}", hint)
        elif cells != header:  # Exports that were joined together repeat it.
            yield from columns.records(source, line, cells + [""] * (needed - len(cells)))
    yield from cut_short


def _columns(source: Source, header: Row) -> Columns:
    try:
        return choose_columns(header.cells, source.options)
    except ColumnError as problem:
        error = unusable(source.path, header.line, *problem.args)
        if not names_text(header.cells, source.options):
            error.diagnostics = (msgspec.structs.replace(error.diagnostics[0], name="no-header"),)
        raise error from None


def _header_index(top: list[Row], options: ReadOptions) -> int:
    """A title may say 所見, and so may a cell of data: the header is also as wide as any row above it."""
    widths = [sum(bool(cell.strip()) for cell in row.cells) for row in top]
    naming = [at for at, row in enumerate(top) if names_text(row.cells, options)]
    for at in naming:
        if widths[at] > 1 and (widths[at] > max(widths[:at], default=0) or names_id(top[at].cells, options)):
            return at
    usual = max(widths, key=lambda width: (widths.count(width), width))
    if naming and (usual == 1 or widths[naming[0]] == len(top[naming[0]].cells) == 1 == len(naming)):
        return naming[0]
    return next(at for at, width in enumerate(widths) if width >= usual)
