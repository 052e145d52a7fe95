"""A sample as a workbook to fill in, or as Label Studio tasks. `blind` leaves out what the rules said."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from medrules.corpus.sheets import EXCEL_CELL, Marked, Sheet, SheetCell
from medrules.corpus.writers.label_studio import regions
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import MODALITIES
from medrules.study.decision import Row
from medrules.study.notes import Note
from medrules.study.sampling import Draw, code_of, findings_of
from medrules.study.tables import VERDICTS
from medrules.study.words import said

_AROUND = 30
_SPARE_ROWS, _SPARE_ROWS_IF_BLIND = 2, 10
_ON_NOTES = {
    "en": [
        "Each note has a row with its whole text, then a row for each finding, then some empty rows.",
        "If a finding is none, choose `wrong` as its verdict. If its modality or code is wrong, correct it.",
        "Add a missed finding in an empty row: copy its words into `term`, and choose its modality.",
        "You may insert more rows. If the words stand several times, add a row for each, in order.",
        "Then choose `done` in the note's own row. It confirms the rest, and only such notes are scored.",
    ],
    "ja": [
        "記録ごとに、全文の行、所見ごとの行、空の行が並んでいます。",
        "所見でないものは判定で「誤」を選んでください。モダリティやコードの誤りは、そのセルを直してください。",
        "見落とされた所見は、空の行の「語句」に本文のとおりに写し、モダリティを選んでください。",
        "行は挿入して構いません。同じ語句が何度も出るときは、出る順に一行ずつ書いてください。",
        "最後に全文の行で「済」を選びます。残りの所見は正しいものとされ、「済」の記録だけが集計されます。",
    ],
}
_ON_PATIENTS = {
    "en": [
        "Read all of a patient's notes on the sheet `records`, and say if the patient has the condition.",
        "Go from the top down. Patients with `unsure` or with no verdict are left out of the score.",
    ],
    "ja": [
        "「記録」シートでその患者の記録をすべて読み、対象疾患があるかを「判定」で選んでください。",
        "上から順に進めてください。「不明」と空欄の患者は集計から除かれます。",
    ],
}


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


def _instructions(lines: dict[str, list[str]], language: str) -> Sheet:
    title = said("instructions", language)
    return Sheet(title, [title], [[line] for line in lines[language]], [120])


def _encoded(draw: Draw) -> str:
    return msgspec.json.encode(draw).decode()


def _fitting(note: Note) -> str:
    text = note.result.text or ""
    if len(text.encode("utf-16-le")) > 2 * EXCEL_CELL:
        raise MedrulesError(
            f"a drawn note is over Excel's {EXCEL_CELL:,} characters: judge it in Label Studio"
        )
    return text
