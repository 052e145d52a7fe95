"""Reading back what readers have judged. A fault raises, as a score on part of a sample misleads."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from medrules.corpus import limits
from medrules.corpus.columns import ColumnError
from medrules.corpus.gold import Warn, read_gold
from medrules.corpus.readers.label_studio import as_task, task_mentions
from medrules.corpus.rows import Row, header_key
from medrules.corpus.sheets import unguard
from medrules.corpus.source import ReadOptions, Source
from medrules.corpus.streams import unusable
from medrules.corpus.tables import read_rows, workbook_rows
from medrules.files.encoding import decode
from medrules.lexicon.codes import ICD10, is_icd10, normal_code
from medrules.messages import joined, language, tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.model.results import DISEASE, MODALITIES
from medrules.study.conditions import STATUSES
from medrules.study.dates import read_date
from medrules.study.judgements import Judged, JudgedNote, JudgedPatient, JudgedSpan
from medrules.study.labelling import holds_labels, read_sample
from medrules.study.notes import Note, column_among, patient_id
from medrules.study.sampling import Draw, digest
from medrules.study.saved import Result
from medrules.study.tables import VERDICTS
from medrules.study.words import COLUMNS, meant, said

# The population of labelled text that was not drawn from a known one.
UNBOUNDED = 10**9
_Table = list[tuple[int, dict[str, str]]]
_FIRST_TASK_BYTES = 1 << 24
_TASK_OF_A_SAMPLE = re.compile(rb'"sampling"\s*:\s*"\{\\"sample')


def is_judged(path: Path) -> bool:
    """Whether it comes from `sample`, `cohort` or the Label page, and not from a corpus."""
    suffix = path.suffix.lower()
    if not path.is_file() or suffix not in (".json", ".jsonl", ".xlsx", ".xlsm", ".csv", ".tsv"):
        return False
    if suffix == ".jsonl":
        return holds_labels(path)
    if suffix == ".json":
        with path.open("rb") as file:
            return bool(_TASK_OF_A_SAMPLE.search(file.read(_FIRST_TASK_BYTES)))
    # A table of notes may have a column 判定 too. Its faults are for its own reader to report.
    with suppress(MedrulesError):
        for row in (row for rows in _sheets(path) for row in islice(rows, limits.ROWS_ABOVE_HEADER + 1)):
            names = set(map(meant, row.cells))
            if "verdict" in names and not names.isdisjoint(("sampling", "term", "condition")):
                return True
    return False


def read_all(names: Sequence[str], options: ReadOptions, warn: Warn) -> list[Judged]:
    """From judged files, and from any other labelled text."""
    sheets = [name for name in dict.fromkeys(names) if is_judged(Path(name))]
    judged = [unit for name in sheets for unit in read_judged(Path(name))]
    if others := [name for name in names if name not in sheets]:
        judged += as_judged(read_gold(others, replace(options, keep_if_there=COLUMNS["type"]), warn))
    return judged


def first_readings(judged: Sequence[Judged]) -> list[JudgedNote]:
    notes = {
        (each.draw.sample, each.draw.unit): each for each in judged[::-1] if isinstance(each, JudgedNote)
    }
    if not notes:
        raise MedrulesError(
            tr("no note has been judged: corrections come from a sample of notes, not of patients")
        )
    return [notes[key] for key in sorted(notes)]


def read_judged(path: Path) -> list[Judged]:
    """Only the units that were judged. A unit comes once for each reader."""
    if path.suffix.lower() == ".jsonl":
        return list(read_sample(path).readings())
    if path.suffix.lower() == ".json":
        return list(_tasks(path))
    tables = list(filter(None, map(_table, _sheets(path))))
    if notes := next((table for table in tables if "term" in table[0][1]), None):
        return list(_notes(str(path), notes))
    return list(_patients(str(path), [row for table in tables for row in table]))


def as_judged(documents: Sequence[Document]) -> Iterator[JudgedNote]:
    """Labelled text, taken for a simple random sample."""
    for unit, document in enumerate(documents, 1):
        column = column_among(tuple(document.fields), COLUMNS["type"])
        labelled = (span for span in document.gold or () if span.label == DISEASE)
        spans = [JudgedSpan(span.start, span.end, span.modality or "") for span in labelled]
        draw = Draw("", unit, 0, UNBOUNDED, UNBOUNDED, "")
        yield JudgedNote(draw, document.fields[column] if column else "", document.text, spans)


def _sheets(path: Path) -> Iterator[Iterator[Row]]:
    """Readers add sheets of their own, and reorder them. A CSV file is one sheet."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        with path.open("rb") as stream:
            yield from (rows for _, rows in workbook_rows(Source(str(path), stream, ReadOptions())))
    else:
        yield (Row(row.line, list(map(unguard, row.cells))) for row in read_rows(path))


def _table(rows: Iterator[Row]) -> _Table:
    for header in islice(rows, limits.ROWS_ABOVE_HEADER + 1):
        names = list(map(meant, header.cells))
        if "verdict" in names or {"patient", "text"} <= set(names):
            blank = dict.fromkeys(names, "")
            below = (row for row in rows if row.cells != header.cells)
            return [(row.line, blank | dict(zip(names, row.cells, strict=False))) for row in below]
    return []


def _choice(path: str, line: int, row: dict[str, str], column: str, words: tuple[str, ...]) -> str:
    if (word := meant(row.get(column, ""))) in words:
        return word
    listed = ", ".join(f"{said(word, 'ja')} ({word})" for word in words if word)
    raise unusable(
        path,
        line,
        tr("the {column} of this row is missing or unknown", column=said(column, language())),
        tr("choose from {listed}", listed=listed),
    )


def _draw(path: str, line: int, written: str) -> Draw:
    try:
        return msgspec.json.decode(written, type=Draw)
    except msgspec.DecodeError:
        hint = tr("copy the column 抽出情報 (sampling), which may be hidden, from the sample as it was drawn")
        raise unusable(path, line, tr("the record of how this was drawn is lost"), hint) from None


def _notes(path: str, table: _Table) -> Iterator[JudgedNote]:
    """Rows belong together by the note's number, so the sheet may be sorted. One without joins that above."""
    groups: dict[str, _Table] = defaultdict(list)
    number = ""
    for line, row in table:
        number = header_key(row.get("note", "")) or number
        groups[number].append((line, row))
    for rows in groups.values():
        heads = [(line, row) for line, row in rows if row.get("sampling", "").strip()]
        line, head = (heads or rows)[0]
        draw, text = _draw(path, line, head.get("sampling", "")), head.get("text", "")
        if not _choice(path, line, head, "verdict", ("done", "")):
            continue
        marks = [(line, row) for line, row in rows if row["term"].strip()]
        spans: list[JudgedSpan] = []
        # The rules' marks have their places, and those added take what is left.
        for line, row in sorted(marks, key=lambda mark: not mark[1].get("start")):
            if _choice(path, line, row, "verdict", ("wrong", "done", "")) != "wrong":
                spans.append(_span(path, line, row, text, spans))
        yield JudgedNote(draw, head.get("note_type", "").strip(), text, sorted(spans))


def _span(path: str, line: int, row: dict[str, str], text: str, taken: list[JudgedSpan]) -> JudgedSpan:
    term, written = row["term"].strip(), row.get("start", "")
    free = [
        found.start()
        for found in re.finditer(re.escape(term), text)
        if not any(span.start < found.end() and found.start() < span.end for span in taken)
    ]
    if not free:
        hint = tr("copy the words exactly, and mark a finding that they replace as 誤 (wrong)")
        raise unusable(path, line, tr("this term is not in its note, or is marked already"), hint)
    start = min(free, key=lambda at: abs(at - (int(written) if written.isdecimal() else 0)))
    code = normal_code(ICD10, row.get("code", ""))
    if code and not is_icd10(code):
        raise unusable(path, line, tr("this is not an ICD-10 code"), tr("write it as in I509 or I50.9"))
    return JudgedSpan(start, start + len(term), _choice(path, line, row, "modality", MODALITIES), code)


def _patients(path: str, table: _Table) -> Iterator[JudgedPatient]:
    notes: dict[str, list[Note]] = defaultdict(list)
    for _, row in table:
        if "verdict" not in row:
            patient, result = patient_id(row["patient"]), Result([], text=row["text"])
            notes[patient].append(Note(patient, read_date(row.get("date", "")), "", result))
    listed = [(line, row) for line, row in table if "verdict" in row and row.get("patient", "").strip()]
    if not any("sampling" in row for _, row in listed):
        yield from _cohort(path, listed)
        return
    for line, row in listed:
        if (verdict := _choice(path, line, row, "verdict", (*VERDICTS, ""))) in ("yes", "no"):
            draw = _draw(path, line, row["sampling"])
            statuses = {digest(draw.sample, draw.unit, status): status for status in STATUSES}
            name = row.get("condition", draw.condition)
            theirs = notes[patient_id(row["patient"])]
            yield JudgedPatient(draw, name, statuses.get(draw.answer, ""), verdict == "yes", theirs)


def _cohort(path: str, listed: _Table) -> Iterator[JudgedPatient]:
    """The list is the population, and the rows with a verdict are taken for a sample of each status."""
    conditions: dict[str, _Table] = defaultdict(list)
    for line, row in listed:
        conditions[row.get("condition", "").strip()].append((line, row))
    for name, rows in conditions.items():
        rows.sort(key=lambda each: each[1]["patient"])
        statuses = [_choice(path, line, row, "status", STATUSES) for line, row in rows]
        sizes = {status: statuses.count(status) for status in STATUSES}
        sample = digest(name, [row["patient"] for _, row in rows])
        for unit, ((line, row), status) in enumerate(zip(rows, statuses, strict=True)):
            if (verdict := _choice(path, line, row, "verdict", (*VERDICTS, ""))) in ("yes", "no"):
                draw = Draw(sample, unit, STATUSES.index(status), sizes[status], len(rows), "")
                yield JudgedPatient(draw, name, status, verdict == "yes", [])


def _tasks(path: Path) -> Iterator[JudgedNote]:
    try:
        records = msgspec.json.decode(decode(path.read_bytes(), str(path)), type=list[dict[str, Any]])
    except msgspec.DecodeError:
        raise unusable(
            str(path), 0, tr("this is not an export of Label Studio"), tr("export as JSON")
        ) from None
    for number, record in enumerate(records, 1):
        try:
            task = as_task(record) or {"data": record}
            data = task["data"]
            for annotation in sorted(
                task.get("annotations", []), key=lambda each: not each.get("ground_truth")
            ):
                if (mentions := task_mentions({"annotations": [annotation]})) is not None:
                    draw = msgspec.json.decode(data["sampling"], type=Draw)
                    yield JudgedNote(
                        draw, data.get("note_type", ""), data["text"], _spans(mentions, data["text"])
                    )
        except ColumnError as problem:
            raise MedrulesError(
                tr("{path}, task {number}: {fault}", path=path, number=number, fault=joined(*problem.args))
            ) from None
        except (KeyError, TypeError, AttributeError, msgspec.DecodeError):
            raise MedrulesError(
                tr("{path}, task {number}: this is not a task of a sample", path=path, number=number)
            ) from None


def _spans(mentions: list[dict[str, Any]], text: str) -> list[JudgedSpan]:
    if any(each["text"] not in (None, text[each["start"] : each["end"]]) for each in mentions):
        raise ColumnError(tr("a region does not match the text"))
    return [
        JudgedSpan(each["start"], each["end"], each["modality"] or "positive")
        for each in mentions
        if each["label"].lower() == DISEASE
    ]
