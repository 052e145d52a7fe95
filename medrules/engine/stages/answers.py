"""Bringing an answer to its question: from the next sentence or line, or from a cell of a small table."""

import re
from typing import NamedTuple

from medrules.dsl.clauses import Answer
from medrules.engine.compiled import Compiled
from medrules.engine.lines import Lines
from medrules.engine.sentence import Answered, Passage
from medrules.text.characters import SPACE

_BAR = "｜"
_CELL = re.compile(f"[^{SPACE}{_BAR}]+")
# An answer is on its question's line or on the next.
_ADJACENT = re.compile(rf"{SPACE}?(?:\r\n?|\n)?")
_BETWEEN = "："


class _Cell(NamedTuple):
    """`offset` is in the document."""

    offset: int
    text: str
    answer: Compiled[Answer] | None


def join_answers(passages: list[Passage], lines: Lines) -> list[Passage]:
    """The passages, with each question and its answer as one."""
    joined: list[Passage] = []
    table: _Table | None = None
    for passage in passages:
        text, above = passage.text, joined[-1] if joined else None
        if above and lines.answer(text.rstrip(SPACE + _BAR).rpartition(SPACE)[2].rpartition(_BAR)[2]):
            table = table or _Table(above, lines)
            if table.take(passage, joined):
                continue
        elif table and _is_ruling(text):
            continue
        table = None
        answer = lines.answer(text)
        if answer and above and not above.answered and _is_adjacent(above, passage):
            joined[-1] = _with_answer(above, above.offset, above.text, _Cell(passage.offset, text, answer))
        elif not (_is_ruling(text) and _BAR in text):
            joined.append(passage)
    return joined


class _Table:
    """Columns are questions with rows of answers below, or rows are questions with a column for each time,
    and the last answer counts. Or else the columns are answers, and each row has a mark under one of them."""

    def __init__(self, header: Passage, lines: Lines) -> None:
        self._header = header
        self._lines = lines
        self._columns = self._cells(header)
        self._questions = [header]
        self._labels: list[Passage] = []

    def take(self, row: Passage, joined: list[Passage]) -> bool:
        """If `row` belongs to the table, put what it says into `joined`."""
        cells = self._cells(row)
        answers = {column: cell for column, cell in cells.items() if cell.answer}
        if len(self._columns) < 2 or len(cells) < 2 or self._header.answered or not _starts_line(row):
            return False
        choices = {column: cell for column, cell in self._columns.items() if cell.answer}
        if len(choices) > 1:
            (first, question), *_ = cells.items()
            if len(cells) != 2 or len(answers) != 1 or first in answers or not _is_ruled(row):
                return False
            choice = choices.get(next(iter(answers)))
            joined.append(_with_answer(row, question.offset, question.text, choice) if choice else row)
            return True
        # The first cell may be a label, such as a date or a finding, and the header need have none above it.
        shift = 0 if _is_ruled(row) else len(cells) - len(self._columns)
        if choices or len(answers) < max(len(cells) - 1, 2) or shift not in (0, 1):
            return False
        del joined[-len(self._questions + self._labels) :]
        self._questions = [
            _with_answer(self._header, cell.offset, cell.text, answers.get(column + shift))
            for column, cell in self._columns.items()
        ]
        *_, last = answers.values()
        self._labels += [
            _with_answer(row, cell.offset, cell.text, last) for cell in cells.values() if not cell.answer
        ]
        joined += self._questions + self._labels
        return True

    def _cells(self, line: Passage) -> dict[int, _Cell]:
        """By column. Only tabs and bars show an empty cell, and folding has made spaces of the tabs."""
        cells: dict[int, _Cell] = {}
        column = done = 0
        for found in _CELL.finditer(line.text):
            gap = (
                line.document.original[slice(*line.original(done, found.start()))]
                if done < found.start()
                else ""
            )
            marks = sum(map(gap.count, ("\t", "|", _BAR)))
            if cells and not marks and _is_ruled(line):
                # A space within a cell.
                start = cells[column].offset - line.offset
            else:
                column, start = column + (marks or bool(cells)), found.start()
            text = line.text[start : found.end()]
            cells[column] = _Cell(line.offset + start, text, self._lines.answer(text))
            done = found.end()
        return cells


def _with_answer(line: Passage, offset: int, question: str, answer: _Cell | None) -> Passage:
    if answer is None or answer.answer is None:
        return Passage(line.document, offset, question)
    question = question.rstrip(_BETWEEN + SPACE)
    answered = Answered(len(question) + 1, answer.offset, answer.answer)
    return Passage(line.document, offset, question + _BETWEEN + answer.text, answered)


def _is_adjacent(above: Passage, below: Passage) -> bool:
    return bool(_ADJACENT.fullmatch(below.document.text, above.offset + len(above.text), below.offset))


def _starts_line(passage: Passage) -> bool:
    return passage.document.text[passage.offset - 1] in "\r\n"


def _is_ruled(line: Passage) -> bool:
    return _BAR in line.text or "\t" in line.document.original[slice(*line.original(0, len(line.text)))]


def _is_ruling(text: str) -> bool:
    """The line under a table's header, such as |---|---|."""
    return not text.strip(f"{_BAR}－：＋{SPACE}") and "－－" in text
