"""A sample as a workbook to fill in, or as Label Studio tasks. `blind` leaves out what the rules said."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from medrules.corpus.sheets import EXCEL_CELL, Marked, Sheet, SheetCell
from medrules.corpus.writers.label_studio import regions
from medrules.messages import deferred, speaking, tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import MODALITIES
from medrules.study.decision import Row
from medrules.study.notes import Note
from medrules.study.sampling import Draw, code_of, findings_of
from medrules.study.tables import VERDICTS
from medrules.study.words import said

_AROUND = 30
_SPARE_ROWS, _SPARE_ROWS_IF_BLIND = 2, 10
_ON_NOTES = (
    deferred("Each note has a row with its whole text, then a row for each finding, then some empty rows."),
    deferred(
        "If a finding is none, choose `wrong` as its verdict. If its modality or code is wrong, correct it."
    ),
    deferred("Add a missed finding in an empty row: copy its words into `term`, and choose its modality."),
    deferred("You may insert more rows. If the words stand several times, add a row for each, in order."),
    deferred(
        "Then choose `done` in the note's own row. It confirms the rest, and only such notes are scored."
    ),
)
_ON_PATIENTS = (
    deferred(
        "Read all of a patient's notes on the sheet `records`, and say if the patient has the condition."
    ),
    deferred("Go from the top down. Patients with `unsure` or with no verdict are left out of the score."),
)


def note_sheets(drawn: Sequence[tuple[Draw, Note]], language: str, *, blind: bool) -> list[Sheet]:
    def rows() -> Iterator[list[SheetCell]]:
        for draw, note in drawn:
            text = _fitting(note)
            yield [draw.unit, None, None, None, None, text, note.result.id, note.type, None, _encoded(draw)]
            for each in () if blind else findings_of(note.result):
                before = text[max(each.start - _AROUND, 0) : each.start]
                quote = Marked(before, each.text, text[each.end : each.end + _AROUND])
                mark = each.text, said(each.modality, language), code_of(each)
                yield [draw.unit, None, *mark, quote, None, None, each.start]
            for _ in range(_SPARE_ROWS_IF_BLIND if blind else _SPARE_ROWS):
                yield [draw.unit]

    widths = {"note": 10, "verdict": 9, "term": 22, "modality": 12, "code": 9, "text": 100}
    widths |= {"note_id": 14, "note_type": 14, "start": 0, "sampling": 0}
    choices = {"verdict": ("done", "wrong"), "modality": MODALITIES}
    return [_sheet("records", widths, rows(), language, choices), _instructions(_ON_NOTES, language)]


def patient_sheets(
    drawn: Sequence[tuple[Draw, Row, list[Note]]], language: str, *, blind: bool
) -> list[Sheet]:
    def patients() -> Iterator[list[SheetCell]]:
        for draw, row, _ in drawn:
            quotes = [Marked(each.before, each.text, each.after) for each in row.evidence[:1]]
            shown: list[SheetCell] = [] if blind else [said(row.status, language), *quotes]
            yield [row.patient, row.condition, None, None, _encoded(draw), *shown]

    def records() -> Iterator[list[SheetCell]]:
        for note in (note for *_, notes in drawn for note in notes):
            yield [note.patient, note.day, note.type, _fitting(note)]

    widths = {"patient": 12, "condition": 16, "verdict": 9, "comment": 24, "sampling": 0}
    widths |= {} if blind else {"status": 10, "evidence": 70}
    return [
        _sheet("patients", widths, patients(), language, {"verdict": VERDICTS}),
        _sheet("records", {"patient": 12, "date": 12, "note_type": 14, "text": 110}, records(), language, {}),
        _instructions(_ON_PATIENTS, language),
    ]


def tasks(drawn: Sequence[tuple[Draw, Note]], *, blind: bool) -> bytes:
    def task(draw: Draw, note: Note) -> dict[str, object]:
        result = note.result
        data = {"document_id": result.id, "text": result.text, "note_type": note.type}
        marks = [] if blind else [{"model_version": "medrules", "result": regions(findings_of(result))}]
        return {"data": data | {"sampling": _encoded(draw)}, "predictions": marks}

    return msgspec.json.format(msgspec.json.encode([task(*each) for each in drawn])) + b"\n"


def _sheet(
    title: str,
    widths: dict[str, int],
    rows: Iterator[list[SheetCell]],
    language: str,
    choices: Mapping[str, Sequence[str]],
) -> Sheet:
    header = [said(name, language) for name in widths]
    lists = {
        said(name, language): [said(word, language) for word in words] for name, words in choices.items()
    }
    return Sheet(said(title, language), header, rows, list(widths.values()), lists, wrap=True)


def _instructions(lines: Sequence[str], language: str) -> Sheet:
    title = said("instructions", language)
    with speaking(language):
        return Sheet(title, [title], [[tr(line)] for line in lines], [120])


def _encoded(draw: Draw) -> str:
    return msgspec.json.encode(draw).decode()


def _fitting(note: Note) -> str:
    text = note.result.text or ""
    if len(text.encode("utf-16-le")) > 2 * EXCEL_CELL:
        raise MedrulesError(
            tr(
                "a drawn note is over Excel's {most:,} characters: judge it in Label Studio",
                most=EXCEL_CELL,
            )
        )
    return text
