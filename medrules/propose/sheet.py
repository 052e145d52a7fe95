"""The queue as a spreadsheet for a reviewer with no terminal, and the answers read back from it."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from medrules.corpus.rows import Row, header_key
from medrules.corpus.sheets import Cell, csv_bytes, unguard, write_xlsx
from medrules.corpus.tables import read_rows
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.propose.decisions import Answer
from medrules.propose.model import BriefMention, Example, Proposal

_WIDTHS = {
    "decision": 10,
    "term": 24,
    "concept": 22,
    "proposal": 30,
    "sentences": 70,
    "effect": 26,
    "after": 60,
    "nearest": 28,
    "confidence": 11,
    "frequency": 10,
    "reviewer": 12,
    "id": 12,
}
_VERDICTS: dict[str, Literal["accept", "reject"] | None] = {
    **dict.fromkeys(["accept", "a", "yes", "y", "ok", "o", "○", "〇", "◯", "採用", "承認"], "accept"),
    **dict.fromkeys(["reject", "r", "no", "n", "ng", "x", "×", "✕", "却下", "不採用"], "reject"),
    **dict.fromkeys(["", "skip", "s", "?", "△", "保留"]),
}
_ROWS_ABOVE_HEADER = 30


def sheet_bytes(proposals: Iterable[Proposal], suffix: str, provenance: Sequence[tuple[str, str]]) -> bytes:
    """`suffix` is .xlsx, .csv or .tsv. The result quotes patient text."""
    is_text = suffix.lower() in (".csv", ".tsv")
    # Excel shows a CSV cell on one line, so its parts need a separator that can be seen.
    header, rows = list(_WIDTHS), [_row(proposal, " ｜ " if is_text else "\n") for proposal in proposals]
    if is_text:
        return csv_bytes(header, rows, "," if suffix.lower() == ".csv" else "\t")
    if suffix.lower() != ".xlsx":
        raise MedrulesError(tr("the sheet's name must end in .xlsx, .csv or .tsv"))
    plain = io.BytesIO()
    write_xlsx(plain, header, rows, "Proposals", list(_WIDTHS.values()), provenance)
    return _as_form(plain, len(rows))


def _as_form(plain: io.BytesIO, rows: int) -> bytes:
    """Adds a list to choose the decision from, and wraps the sentences."""
    from openpyxl import load_workbook
    from openpyxl.styles import Alignment, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    from medrules.corpus.spooling import save

    book = load_workbook(plain)
    sheet = book.worksheets[0]
    choices = DataValidation(type="list", formula1='"accept,reject,skip"', allow_blank=True)
    choices.add(f"A2:A{rows + 2}")
    sheet.add_data_validation(choices)
    sheet.freeze_panes = "C2"
    for cells in sheet.iter_rows(min_row=2):
        cells[0].fill = PatternFill("solid", fgColor="FFF9DB")
        for cell in cells:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        for cell in cells[:3]:
            # As text, a typed term such as 1-2 does not turn into a date.
            cell.number_format = "@"
    out = io.BytesIO()
    save(book, out)
    return out.getvalue()


def _row(proposal: Proposal, between: str) -> list[Cell]:
    evidence = proposal.evidence
    return [
        "",
        proposal.change.words,
        proposal.concept.name if proposal.concept else "",
        str(proposal.change),
        between.join(f"{snippet.before}【{snippet.term}】{snippet.after}" for snippet in evidence.sentences),
        str(proposal.effect),
        between.join(dict.fromkeys(map(_after, proposal.effect.examples))),
        between.join(neighbour.surface for neighbour in evidence.nearest),
        round(proposal.confidence, 2),
        proposal.frequency,
        "",
        proposal.id,
    ]


def _after(example: Example) -> str:
    def side(marks: Sequence[BriefMention]) -> str:
        return (
            ", ".join(f"{example.text[mark.start : mark.end]} ({mark.summary})" for mark in marks)
            or "nothing"
        )

    return f"{side(example.before)} → {side(example.after)}"


def read_answers(path: Path, encoding: str | None = None) -> dict[int, Answer]:
    """The answers by line. Rows with no decision are passed over; one that cannot be read stops it all."""
    rows = read_rows(path, encoding)
    columns = _header(rows, path)
    answers: dict[int, Answer] = {}
    problems = []
    for row in rows:
        cells = {name: unguard(row.cells[at]).strip() for name, at in columns.items() if at < len(row.cells)}
        word, id_ = header_key(cells.get("decision", "")), header_key(cells.get("id", ""))
        # A repeated header, or a remark or a total below the table.
        if (word, id_) == ("decision", "id") or (not id_ and word not in _VERDICTS):
            continue
        if word not in _VERDICTS:
            message, hint = (
                tr("this decision is not understood"),
                tr("write accept, reject or skip, or leave it empty"),
            )
            problems.append(Diagnostic("decision", message, Location(str(path), row.line), hint))
        elif _VERDICTS[word] and not id_:
            problems.append(Diagnostic("decision", tr("this row has no id"), Location(str(path), row.line)))
        elif verdict := _VERDICTS[word]:
            answers[row.line] = Answer(
                id_, verdict, cells.get("term"), cells.get("concept"), cells.get("reviewer", "")
            )
    if problems:
        raise MedrulesError(tr("cannot read {path}; nothing was decided", path=path), problems)
    return answers


def _header(rows: Iterator[Row], path: Path) -> dict[str, int]:
    for row in islice(rows, _ROWS_ABOVE_HEADER):
        names = [header_key(cell) for cell in row.cells]
        if "id" in names and "decision" in names:
            if twice := [name for name in _WIDTHS if names.count(name) > 1]:
                raise MedrulesError(
                    tr(
                        "{path}:{line}: there are two columns named {twice}",
                        path=path,
                        line=row.line,
                        twice=twice[0],
                    )
                )
            return {name: names.index(name) for name in _WIDTHS if name in names}
    raise MedrulesError(
        tr("{path} has no columns `id` and `decision`: start from `medrules review --export`", path=path)
    )
