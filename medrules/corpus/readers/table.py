"""CSV, TSV and XLSX: a row is a document."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, takewhile
from statistics import mode

import msgspec

from medrules.corpus import limits
from medrules.corpus.columns import ColumnError, choose_columns, choose_hint, names_id, names_text
from medrules.corpus.delimited import delimited_rows
from medrules.corpus.headers import (
    clinical_columns,
    could_be_names,
    is_header,
    is_sentence,
    listing,
    reads_as_a_note,
)
from medrules.corpus.readers.header import Header, find_header
from medrules.corpus.rows import Row, header_key, is_total
from medrules.corpus.source import COLUMN, Item, Source
from medrules.corpus.tables import workbook_rows
from medrules.messages import advice, tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError

_NO_NOTES = "no-notes"
_DITTO = frozenset(['"', "〃", "”", "″", "同上"])
_EXCEL_ERRORS = frozenset(["#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#NULL!"])
_REMARK = re.compile(r"\W*[※#＃*＊]|\W*注")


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
        harmless = found and problem.name == _NO_NOTES
        message = tr("the sheet {name} was not read: {message}", name=name, message=problem.message)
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
    header = find_header(top, source.options)
    below = [row for row in top if row.line > header.rows[-1].line]
    table = _Table(source, header, below, ragged=ragged)
    yield from table.remarks([row for row in top if row.line < header.rows[0].line])
    for row in chain(below, rows):
        if any(row.cells == header_row.cells for header_row in table.header.rows):
            continue
        if table.is_replaced_by(row):
            table = _Table(source, Header([row], row.cells, []), [], ragged=ragged)
        elif not is_total(row.cells):
            yield from table.records(row)
    yield from cut_short


class _Table:
    """The rows under one header. Exports that were joined together have several."""

    def __init__(self, source: Source, header: Header, below: list[Row], *, ragged: bool) -> None:
        self.header = header
        self._source = source
        self._ragged = ragged
        self._keys = sorted(map(header_key, header.names))
        own_rows = takewhile(lambda row: not self.is_replaced_by(row), below)
        sample = [row.cells for row in own_rows if ragged or len(row.cells) == len(header.names)]
        width = max(map(len, [header.names, *sample]))
        self._names = _padded(header.names, width)
        try:
            self._columns = choose_columns(self._names, source.options, header.groups, sample)
        except ColumnError as problem:
            name = "bad-file" if self._holds_notes(below) else _NO_NOTES
            message, hint = problem.args
            at = Location(source.path, header.rows[0].line)
            raise MedrulesError(
                tr("cannot read {path}", path=source.path), [Diagnostic(name, message, at, hint)]
            ) from None
        self._unread = list(self._columns.unread)
        self._needed = max(self._columns.used) + 1
        # Some exports end every row with a separator. In one row alone, it means that a cell was split.
        usual = mode([len(row.cells) for row in below] or [0])
        self._widest = max(width, usual) if self._needed < width else limits.LINE_CHARACTERS
        self._previous: list[str] = []

    def _holds_notes(self, below: list[Row]) -> bool:
        names, options = self.header.names, self._source.options
        if names_text(names, options):
            return True
        if options.text_columns:
            return False
        rows = (row.cells for row in [*self.header.rows, *below] if row.cells)
        return (is_header(names) and names_id(names, options) and bool(clinical_columns(names))) or any(
            re.search(r"\d", cells[0]) and any(map(is_sentence, cells[1:])) for cells in rows
        )

    def is_replaced_by(self, row: Row) -> bool:
        options = self._source.options
        if not could_be_names(row.cells):
            return False
        if names_id(row.cells, options):
            return names_text(row.cells, options) or bool(clinical_columns(row.cells))
        return sorted(map(header_key, row.cells)) == self._keys

    def remarks(self, titles: list[Row]) -> Iterator[Diagnostic]:
        """What the user should know before the records come."""
        source, texts = self._source, self._columns.texts
        for row in () if source.options.text_columns else titles:
            if reads_as_a_note(row.cells) and not _REMARK.match("".join(row.cells)):
                hint = advice(
                    "if it is only a title, say which column to read with {option}", "--text-column"
                )
                yield source.refuse(
                    row.line, tr("this row above the header reads as a note, and was not read"), hint
                )
        if len(texts) > 1 and COLUMN not in source.options.fields:
            message = tr(
                "each of these columns is a document: {names}",
                names=listing(self._names, list(texts.values())),
            )
            at = Location(source.path, self.header.rows[0].line)
            yield Diagnostic(
                "several-texts",
                message,
                at,
                advice("{option} {column} says which", "--keep", column=COLUMN),
                "warning",
            )

    def records(self, row: Row) -> Iterator[Item]:
        source, columns, width = self._source, self._columns, len(self.header.names)
        if row.fault:
            yield source.refuse(row.line, row.fault)
            return
        fits = self._needed <= len(row.cells) <= self._widest and not any(map(str.strip, row.cells[width:]))
        if not fits and not self._ragged:
            hint = tr("a cell that holds a separator or a line break must be in quotation marks")
            yield source.refuse(
                row.line,
                tr("this row has {count} cells and the header {width}", count=len(row.cells), width=width),
                hint,
            )
            return
        cells = _padded(row.cells, len(self._names))
        for at in [at for at in self._unread if is_sentence(cells[at])]:
            self._unread.remove(at)
            message = tr(
                "another column holds text here, and is not read: {names}", names=listing(self._names, [at])
            )
            yield source.refuse(row.line, message, choose_hint())
        if any(at in row.unworked or cells[at] in _EXCEL_ERRORS for at in columns.texts.values()):
            hint = tr("store a note that starts with =, + or - as text; recalculate a real formula in Excel")
            yield source.refuse(
                row.line, tr("this text cell holds an error, or a formula with no saved text"), hint
            )
            return
        previous, self._previous = self._previous, cells
        for at in columns.used if previous else ():
            if cells[at].strip() in _DITTO and at not in columns.texts.values():
                cells[at] = previous[at]
        # A note that is merged over several rows with one id is still one note.
        if (
            row.merged
            and previous
            and (columns.id is None or cells[columns.id] in ("", previous[columns.id]))
        ):
            texts = {name: at for name, at in columns.texts.items() if at not in row.merged}
            columns = replace(columns, texts=texts)
        yield from columns.records(source, row.line, cells)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))
