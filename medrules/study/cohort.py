"""The rows of a cohort, from notes in any order and any number."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter

import msgspec

from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.study.decision import Row, decide
from medrules.study.evidence import Hit, Selector
from medrules.study.notes import Note


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    """It spills to a file that has no name and ends with the process, so a killed run leaves no sentence."""
    try:
        with closing(sqlite3.connect("")) as database:
            yield database
    except sqlite3.OperationalError as error:
        raise MedrulesError(
            tr("the temporary folder has no room to sort the notes ({error})", error=error)
        ) from None


def cohort_rows(notes: Iterable[Note], selector: Selector) -> Iterator[Row]:
    """A row for every patient and condition, excluded ones too, in the order of the patients' ids."""
    encode, decode = msgspec.msgpack.encode, msgspec.msgpack.Decoder(list[Hit]).decode
    with scratch_database() as database:
        database.execute("CREATE TABLE notes (patient TEXT, hits BLOB)")
        database.executemany(
            "INSERT INTO notes VALUES (?, ?)",
            ((note.patient, encode(list(selector.hits(note, number)))) for number, note in enumerate(notes)),
        )
        ordered = database.execute("SELECT patient, hits FROM notes ORDER BY patient")
        for patient, group in groupby(ordered, itemgetter(0)):
            yield from decide(
                patient, [hit for _, hits in group for hit in decode(hits)], selector.conditions
            )


def patient_rows(notes: Iterable[Note], selector: Selector, patient: str = "") -> list[Row]:
    """The rows of one patient, whose notes these all are."""
    hits = [hit for number, note in enumerate(notes) for hit in selector.hits(note, number)]
    return list(decide(patient, hits, selector.conditions))
