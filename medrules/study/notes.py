"""A note with its patient, its date and what was found in it, from text or from saved results."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from itertools import tee
from pathlib import Path

import msgspec
from msgspec import Struct

from medrules.corpus.headers import PATIENT_COLUMNS
from medrules.corpus.reading import STDIN, read_records
from medrules.corpus.results import holds_results
from medrules.corpus.rows import header_key
from medrules.corpus.source import ReadOptions, Record, no_text
from medrules.engine import Extractor
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.model.documents import Document
from medrules.study.dates import DATE_HINT, read_date
from medrules.study.saved import Result, read_results
from medrules.study.words import COLUMNS

USUAL_COLUMNS = PATIENT_COLUMNS + COLUMNS["date"] + COLUMNS["type"]
_MOST_REPORTED = 20


class Note(Struct, frozen=True):
    patient: str
    day: date | None
    type: str
    result: Result


@dataclass(frozen=True)
class NoteColumns:
    """The columns that the user named. Any other is looked for under its usual names."""

    patient: str | None = None
    date: str | None = None
    type: str | None = None

    @property
    def named(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.patient, self.date, self.type)))

    @property
    def candidates(self) -> tuple[tuple[str, ...], ...]:
        pairs = (self.patient, PATIENT_COLUMNS), (self.date, COLUMNS["date"]), (self.type, COLUMNS["type"])
        return tuple((named,) if named else usual for named, usual in pairs)


@lru_cache(maxsize=64)
def column_among(present: tuple[str, ...], candidates: tuple[str, ...]) -> str | None:
    """The first of `candidates` that is present, as it is spelt there."""
    spelling = {header_key(name): name for name in present}
    return next((spelling[key] for key in map(header_key, candidates) if key in spelling), None)


def patient_id(written: str) -> str:
    return unicodedata.normalize("NFKC", written).strip()


def extracted(extractor: Extractor, texts: Iterator[str]) -> Iterator[Result]:
    """Each text's result, in the form in which saved results are read."""
    for_engine, for_results = tee(texts)
    for found, text in zip(extractor.results(for_engine), for_results, strict=True):
        parts = {"text": text, "mentions": found.mentions, "facts": found.facts}
        yield msgspec.convert(parts, Result, from_attributes=True)


@dataclass
class Notes:
    """The notes in `loaded` and in `paths`, one at a time. Problems go to `report`."""

    paths: Sequence[str]
    options: ReadOptions
    columns: NoteColumns
    extractor: Extractor
    report: Callable[[Diagnostic], None]
    needs_patients: bool = True
    loaded: Sequence[Document] = ()
    read: int = field(default=0, init=False)
    failed: int = field(default=0, init=False)
    undated: int = field(default=0, init=False)

    def __iter__(self) -> Iterator[Note]:
        candidates = self.columns.candidates
        has_text = False
        for at, result in self._results():
            has_text = has_text or result.text is None or bool(result.text.strip())
            present = tuple(result.fields)
            names = [column_among(present, each) for each in candidates]
            patient, written, kind = (result.fields[name] or "" if name else "" for name in names)
            if self.needs_patients and not names[0]:
                if self.columns.patient != "id":
                    raise _no_patients(at)
                patient = result.id
            if self.needs_patients and not patient.strip():
                self._problem(Diagnostic("no-patient", tr("this note names no patient, and is left out"), at))
                continue
            day = read_date(written)
            if names[1] and not day:
                message = (
                    tr("this note's date cannot be read, so it counts without one")
                    if written.strip()
                    else tr("this note's date is empty, so it counts without one")
                )
                self._problem(Diagnostic("bad-date", message, at, tr(DATE_HINT)))
            self.read += 1
            self.undated += not day
            yield Note(patient_id(patient), day, kind.strip(), result)
        if not (self.read and has_text):
            raise no_text(self.failed)

    def _results(self) -> Iterator[tuple[Location, Result]]:
        saved = [path for path in self.paths if path != STDIN and holds_results(Path(path))]
        for path in saved:
            for item in read_results(path, self.options):
                if isinstance(item, Diagnostic):
                    self._problem(item)
                else:
                    yield item
        records, for_engine = tee(self._records([path for path in self.paths if path not in saved]))
        texts = (record.document.text for record in for_engine)
        for result, record in zip(extracted(self.extractor, texts), records, strict=True):
            fields: Mapping[str, str | None] = record.document.fields
            yield record.at, msgspec.structs.replace(result, id=record.document.id, fields=fields)

    def _records(self, paths: Sequence[str]) -> Iterator[Record]:
        yield from (Record(document, Location(f"note {at}")) for at, document in enumerate(self.loaded, 1))
        options = replace(self.options, keep=self.columns.named, keep_if_there=USUAL_COLUMNS)
        for item in read_records(paths, options):
            if isinstance(item, Record):
                yield item
            else:
                self._problem(item)

    def _problem(self, problem: Diagnostic) -> None:
        self.failed += problem.severity == "error"
        if self.failed <= _MOST_REPORTED or problem.name not in ("bad-date", "no-patient"):
            self.report(problem)


def _no_patients(at: Location) -> MedrulesError:
    hint = joined(
        tr("call it 患者ID"),
        advice("or name it with {option}", "--patient-column"),
        advice("save results with `extract {option}`", "--keep 患者ID,記載日"),
    )
    problem = Diagnostic("no-patient", tr("no column of patients' ids was recognised"), at, hint)
    return MedrulesError(tr("cannot tell whose notes {path} holds", path=at.path), [problem])
