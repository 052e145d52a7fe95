"""The Patients page."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from medrules.corpus.source import ReadOptions
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.study.checking import idle_criteria, sources_for
from medrules.study.cohort import patient_rows
from medrules.study.conditions import INCLUDED, STATUSES, Condition, condition_of_codes
from medrules.study.decision import Row
from medrules.study.definitions import definition_paths, load_definitions
from medrules.study.evidence import Selector
from medrules.study.notes import Note, NoteColumns, Notes
from medrules.web.workbench import Visit

_MOST_PROBLEMS = 3


class Question(Struct):
    """`condition` is the name of a definition, or else codes. With none, only the names come back."""

    condition: str = ""
    status: str = INCLUDED
    first: int = 0
    count: int = 50


class Patient(Struct):
    condition: str
    patient: str


def patients(visit: Visit, asked: Question) -> object:
    names = sorted(definition_paths(visit.project))
    if not asked.condition.strip():
        return {"definitions": names}
    condition = _condition(visit, asked.condition)
    notes, problems = _notes(visit, condition)
    sources = sources_for([condition], visit.saved)

    def run() -> list[Row]:
        selector = Selector([condition], sources)
        return [patient_rows(notes[patient], selector, patient)[0] for patient in sorted(notes)]

    version = visit.workbench.texts["corpus"].version, sources.revision, repr(condition)
    rows = visit.workbench.recent.get("patients", version, run)
    counts = Counter(row.status for row in rows)
    listed = [row for row in rows if row.status == asked.status]
    first = asked.first if 0 <= asked.first < len(listed) else 0
    return {
        "definitions": names,
        "counts": {status: counts[status] for status in STATUSES},
        "first": first,
        "rows": listed[first : first + asked.count],
        "problems": [*idle_criteria(condition, sources), *problems[:_MOST_PROBLEMS]],
    }


def notes_of(visit: Visit, asked: Patient) -> object:
    """All of a patient's notes, the earliest first, with their mentions."""
    notes, _ = _notes(visit, _condition(visit, asked.condition))
    if asked.patient not in notes:
        raise MedrulesError(tr("that patient's notes are no longer loaded"))
    return [
        {"date": note.day, "type": note.type, "text": note.result.text, "mentions": note.result.mentions}
        for note in sorted(notes[asked.patient], key=lambda note: str(note.day))
    ]


def _condition(visit: Visit, written: str) -> Condition:
    if written in definition_paths(visit.project):
        return load_definitions(visit.project, [written])[0]
    return condition_of_codes(written)


def _notes(visit: Visit, condition: Condition) -> tuple[dict[str, list[Note]], Sequence[Diagnostic]]:
    """By patient. A new question on the same notes and rules needs no new run."""
    corpus, sources = visit.workbench.texts["corpus"], sources_for([condition], visit.saved)

    def run() -> tuple[dict[str, list[Note]], Sequence[Diagnostic]]:
        problems: list[Diagnostic] = []
        notes: dict[str, list[Note]] = {}
        extractor = visit.extractor(sources)
        for note in Notes(
            [], ReadOptions(), NoteColumns(), extractor, problems.append, loaded=corpus.documents
        ):
            notes.setdefault(note.patient, []).append(note)
        return notes, problems

    return visit.workbench.recent.get(
        "patients' notes", (corpus.version, sources.name, sources.revision), run
    )
