"""A cohort as JSON Lines, as CSV, or as a workbook for a doctor."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import IO

import msgspec

from medrules.corpus.sheets import Cell, Marked, Sheet, SheetCell, csv_bytes, csv_rows, write_workbook
from medrules.model.results import MODALITIES
from medrules.study.decision import MOST_EVIDENCE, Row
from medrules.study.words import said
from medrules.text.excerpts import one_line

FORMATS = ("text", "jsonl", "csv", "tsv", "xlsx")
VERDICTS = ("yes", "no", "unsure")


def write_cohort(
    out: IO[bytes],
    rows: Iterable[Row],
    form: str,
    language: str,
    provenance: Sequence[tuple[str, str]],
    *,
    registered: bool,
) -> None:
    if form == "jsonl":
        out.writelines(msgspec.json.encode(row) + b"\n" for row in rows)
        return
    if form == "text":
        out.writelines(f"{one_line(line)}\n".encode() for row in rows for line in _lines(row))
        return
    widths = {"patient": 12, "condition": 16, "status": 10, "reasons": 20}
    widths |= {"registered": 11} if registered else {}
    widths |= {"verdict": 9, "comment": 18, "first_date": 13, "last_date": 13, "notes": 9}
    widths |= dict.fromkeys(MODALITIES, 9)
    columns = {said(name, language): width for name, width in widths.items()}
    for number in range(1, MOST_EVIDENCE + 1):
        columns |= {f"{said('date', language)} {number}": 12, f"{said('evidence', language)} {number}": 50}
    cells = (_cells(row, language) for row in rows)
    if form == "xlsx":
        choices = {said("verdict", language): [said(word, language) for word in VERDICTS]}
        sheet = Sheet(
            said("patients", language), list(columns), cells, list(columns.values()), choices, wrap=True
        )
        write_workbook(out, [sheet], provenance)
        return
    separator = "\t" if form == "tsv" else ","
    out.write(csv_bytes(list(columns), [], separator))
    for row in cells:
        out.write(csv_rows([[*map(_plain, row), *[None] * (len(columns) - len(row))]], separator))


def _cells(row: Row, language: str) -> list[SheetCell]:
    cells: list[SheetCell] = [row.patient, row.condition, said(row.status, language)]
    cells.append("; ".join(said(reason, language) for reason in row.reasons))
    cells += [said(row.registered, language)] if row.registered else []
    cells += [None, None, row.first_date, row.last_date, row.notes, *row.counts.values()]
    for each in row.evidence:
        cells += [each.date, Marked(each.before, each.text, each.after)]
    return cells


def _plain(cell: SheetCell) -> Cell:
    if isinstance(cell, Marked):
        return f"{cell.before}«{cell.text}»{cell.after}"
    return cell.isoformat() if isinstance(cell, date) else cell


def _lines(row: Row) -> Iterator[str]:
    words = [row.patient, row.condition, row.status]
    words += [f"({', '.join(row.reasons)})"] if row.reasons else []
    words += [f"{row.first_date} to {row.last_date}"] if row.first_date else []
    words += [f"registered: {row.registered}"] if row.registered else []
    yield "  ".join(words)
    for each in row.evidence:
        yield f"    {each.date or 'no date'}  {each.modality}  {each.before}«{each.text}»{each.after}"
