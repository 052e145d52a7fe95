"""Cohorts on Spark, by the same code as `medrules cohort`."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

import msgspec

from medrules import __version__
from medrules.batch.spec import make_spec
from medrules.corpus.workbooks import cell_text
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.spark.executor import compiled
from medrules.spark.frames import quoted
from medrules.study.checking import sources_for
from medrules.study.conditions import EXCLUDED, condition_of_codes
from medrules.study.dates import read_date
from medrules.study.decision import decide
from medrules.study.definitions import load_definitions
from medrules.study.evidence import Hit, Selector
from medrules.study.notes import Note, NoteColumns, column_among, extracted, patient_id

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

_SCHEMA = (
    "patient string, condition string, status string, reasons array<string>, first_date date, "
    "last_date date, notes int, counts map<string,int>, "
    "evidence array<struct<note:string,date:date,modality:string,before:string,text:string,after:string>>, "
    "undated int"
)


def cohort(
    frame: "DataFrame",
    text_column: str = "text",
    *,
    codes: Sequence[str] = (),
    definitions: Sequence[str] = (),
    patient_column: str | None = None,
    date_column: str | None = None,
    id_column: str | None = None,
    everyone: bool = False,
    project: str | PathLike[str] | None = None,
    profile: str = "default",
) -> "DataFrame":
    """A row for each patient and condition. `undated` counts the patient's notes with no readable date."""
    found = find_project(project)
    conditions = list(map(condition_of_codes, [codes] if isinstance(codes, str) else codes))
    if definitions or not conditions:
        conditions += load_definitions(found, [definitions] if isinstance(definitions, str) else definitions)
    if not conditions:
        raise MedrulesError('name a condition, as in codes=["I50"], or define one in cohorts/NAME.yaml')
    for name in (text_column, patient_column, date_column, id_column):
        if name and name not in frame.columns:
            raise MedrulesError(f"there is no column {name}; the columns are {', '.join(frame.columns)}")
    candidates = NoteColumns(patient_column, date_column).candidates
    patients, days, _ = (column_among(tuple(frame.columns), each) for each in candidates)
    if not patients:
        raise MedrulesError("no column of patients' ids was recognised: name it with patient_column")
    spec = make_spec(sources_for(conditions, load_sources(found, profile)))
    rules, ruleset, version = pickle.dumps(spec), spec.ruleset, __version__

    def select(rows: Iterable[Any]) -> Iterator[tuple[str, tuple[bool, list[Hit]]]]:
        extractor = compiled(rules, ruleset, version)
        selector = Selector(conditions, extractor.sources)
        for row, number in rows:
            patient, text, written, name = map(cell_text, row)
            [result] = extracted(extractor, iter([text]))
            note = Note(patient_id(patient), read_date(written), "", msgspec.structs.replace(result, id=name))
            yield note.patient, (not note.day, list(selector.hits(note, number)))

    def conclude(group: tuple[str, Iterable[tuple[bool, list[Hit]]]]) -> Iterator[tuple[object, ...]]:
        patient, notes = group[0], list(group[1])
        undated = sum(lacks_date for lacks_date, _ in notes)
        for row in decide(patient, [hit for _, hits in notes for hit in hits], conditions):
            if everyone or row.status != EXCLUDED:
                *plain, evidence, _ = msgspec.structs.astuple(row)
                yield *plain, list(map(msgspec.structs.astuple, evidence)), undated

    chosen = frame.selectExpr(
        *(quoted(name) if name else "''" for name in (patients, text_column, days, id_column))
    )
    rows = chosen.rdd.zipWithUniqueId().mapPartitions(select).groupByKey().flatMap(conclude)
    return frame.sparkSession.createDataFrame(rows, _SCHEMA)
