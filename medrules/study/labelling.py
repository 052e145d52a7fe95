"""The samples of the workbench's Label page.

Each is one file in the project's private folder. Its first line holds the drawn notes, and every later line
is one step of one reader. Lines are only added, so the file is also the record of who did what.
"""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from medrules.corpus.streams import unusable
from medrules.files.atomic import write_atomically
from medrules.lexicon.codes import ICD10, is_icd10, normal_code
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import MODALITIES
from medrules.project.config import PRIVATE, Project
from medrules.project.lock import project_lock
from medrules.project.private import private_folder
from medrules.study.judgements import JudgedNote, JudgedSpan, spans_of
from medrules.study.notes import Note
from medrules.study.sampling import Draw

_FOLDER = "labels"
_NAME = re.compile(r"sample-(\d+)")
_OPENING = b'{"medrules-labels":'


class _Drawn(Struct, frozen=True):
    """The spans of `notes` are the rules' marks, as they were at the draw."""

    format: Literal[1] = msgspec.field(name="medrules-labels")
    when: datetime
    notes: list[JudgedNote]


class Step(Struct, frozen=True):
    """All of a reader's marks on one note after a change. Only notes that are `done` are scored."""

    unit: int
    who: str
    blind: bool
    done: bool
    spans: list[JudgedSpan]
    when: datetime | None = None


@dataclass(frozen=True)
class Sample:
    """`readers` has the steps of each reader by unit. The reader who began first comes first."""

    drawn: datetime
    notes: dict[int, JudgedNote]
    readers: dict[str, dict[int, list[Step]]]

    def steps(self, who: str, unit: int) -> list[Step]:
        return self.readers.get(who, {}).get(unit, [])

    def done(self, who: str) -> list[int]:
        return [unit for unit, steps in self.readers.get(who, {}).items() if steps[-1].done]

    def is_blind(self, who: str, wanted: bool = False) -> bool:
        """A reader stays as they began, since marks that were seen cannot be unseen."""
        return next((steps[0].blind for steps in self.readers.get(who, {}).values()), wanted)

    def note(self, unit: int) -> JudgedNote:
        if unit not in self.notes:
            raise MedrulesError(tr("this sample has no note {unit}", unit=unit))
        return self.notes[unit]

    def readings(self) -> Iterator[JudgedNote]:
        for who in self.readers:
            for unit in self.done(who):
                yield msgspec.structs.replace(self.note(unit), spans=self.steps(who, unit)[-1].spans)


def sample_paths(project: Project) -> dict[str, Path]:
    """By name, the newest first."""
    paths = (project.root / PRIVATE / _FOLDER).glob("*.jsonl")
    numbered = [(int(found[1]), path) for path in paths if (found := _NAME.fullmatch(path.stem))]
    return {path.stem: path for _, path in sorted(numbered, reverse=True)}


def sample_path(project: Project, name: str) -> Path:
    if path := sample_paths(project).get(name):
        return project.writable(path)
    raise MedrulesError(tr("there is no sample {name}", name=name))


def holds_labels(path: Path) -> bool:
    with path.open("rb") as file:
        return _OPENING in file.read(2 * len(_OPENING))


def add_sample(project: Project, drawn: Sequence[tuple[Draw, Note]]) -> Path:
    """The same draw gives the same file again, so that its readers can be compared."""
    notes = [
        JudgedNote(draw, note.type, note.result.text or "", spans_of(note.result)) for draw, note in drawn
    ]
    with project_lock(project):
        paths = sample_paths(project)
        for path in paths.values():
            if read_sample(path).note(1).draw.sample == notes[0].draw.sample:
                return path
        number = int(next(iter(paths), "sample-0").partition("-")[2]) + 1
        path = private_folder(project, _FOLDER) / f"sample-{number}.jsonl"
        write_atomically(path, msgspec.json.encode(_Drawn(1, _now(), notes)) + b"\n")
    return path


def read_sample(path: Path) -> Sample:
    lines = _whole_lines(path.read_bytes()).removeprefix(b"\xef\xbb\xbf").split(b"\n")
    number = 1
    readers: dict[str, dict[int, list[Step]]] = {}
    try:
        drawn = msgspec.json.decode(lines[0], type=_Drawn)
        for number in range(2, len(lines) + 1):
            if lines[number - 1].strip():
                step = msgspec.json.decode(lines[number - 1], type=Step)
                readers.setdefault(step.who, {}).setdefault(step.unit, []).append(step)
    except (msgspec.DecodeError, UnicodeError):
        message = tr("this line is not as the Label page wrote it")
        raise unusable(str(path), number, message, tr("restore the file from a backup")) from None
    return Sample(drawn.when, {note.draw.unit: note for note in drawn.notes}, readers)


def add_step(project: Project, path: Path, step: Step, seen: int) -> None:
    """On the disk when this returns. `seen` counts the reader's steps on the note that the page knew of."""
    with project_lock(project):
        sample = read_sample(path)
        if seen != len(sample.steps(step.who, step.unit)):
            raise MedrulesError(tr("this note was changed in another window, and your change was not saved"))
        spans = list(_checked(step.spans, sample.note(step.unit).text))
        blind = sample.is_blind(step.who, step.blind)
        line = msgspec.json.encode(Step(step.unit, step.who, blind, step.done, spans, _now()))
        with path.open("r+b") as file:
            kept = _whole_lines(file.read())
            file.seek(len(kept))
            file.truncate()
            file.write(b"\n" * (not kept.endswith(b"\n")) + line + b"\n")
            file.flush()
            os.fsync(file.fileno())


def _whole_lines(data: bytes) -> bytes:
    """Without the part of a step that a kill cut short. The page never showed that step as saved."""
    start = data.rfind(b"\n") + 1
    try:
        msgspec.json.decode(data[start:])
    except (msgspec.DecodeError, UnicodeError):
        return data[:start]
    return data


def _checked(spans: Sequence[JudgedSpan], text: str) -> Iterator[JudgedSpan]:
    end = 0
    for span in sorted(spans):
        if not end <= span.start < span.end <= len(text) or span.modality not in MODALITIES:
            raise MedrulesError(tr("a mark must lie in the note, overlap no other, and have a modality"))
        code, end = normal_code(ICD10, span.code), span.end
        if code and not is_icd10(code):
            raise MedrulesError(tr("this is not an ICD-10 code: write it as in I509 or I50.9"))
        yield JudgedSpan(span.start, span.end, span.modality, code)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
