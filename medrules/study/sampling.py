"""Drawing notes or patients to be judged, in strata that also cover what the rules did not find."""

import hashlib
import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import TypeVar

import msgspec
from msgspec import Struct

from medrules.messages import deferred, tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import DISEASE
from medrules.study.cohort import cohort_rows, scratch_database
from medrules.study.decision import Row
from medrules.study.evidence import Selector
from medrules.study.notes import Note
from medrules.study.saved import Finding, Result

T = TypeVar("T")
SIZES = 6, 100_000
NO_TYPE, _FINDINGS, _NO_FINDING = deferred("no type"), deferred("findings"), deferred("no finding")
_LEAST_IN_A_STRATUM = 2


class Draw(Struct, frozen=True):
    """How a unit was drawn. It travels with the unit, so a judged file is all that a score needs.

    `population` is the size of the stratum and `total` that of all. `answer` is a digest of what the rules
    said, which a blind reader cannot read. `condition` is a definition's name or `--code`'s value.
    """

    sample: str
    unit: int
    stratum: int
    population: int
    total: int
    answer: str
    condition: str = ""
    is_defined: bool = False


class Stratum(Struct, frozen=True):
    name: str
    population: int
    drawn: int


def digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:12]


def findings_of(result: Result) -> list[Finding]:
    return [finding for finding in result.mentions if finding.label == DISEASE]


def code_of(finding: Finding) -> str:
    return finding.concept.codes.get("icd10", "") if finding.concept else ""


def answer_of(result: Result) -> str:
    return digest([(each.text, each.modality, code_of(each)) for each in findings_of(result)])


def note_stratum_shown(name: str) -> str:
    """Strata are drawn in the order of their English names, so that a sample is the same in any language."""
    kind, comma, found = name.rpartition(", ")
    return (tr(kind) if kind == NO_TYPE else kind) + comma + tr(found)


def sample_notes(
    notes: Iterable[Note], size: int, seed: int, *, by_type: bool
) -> tuple[list[tuple[Draw, Note]], list[Stratum]]:
    def stratum(note: Note) -> str:
        name = _FINDINGS if findings_of(note.result) else _NO_FINDING
        return f"{note.type or NO_TYPE}, {name}" if by_type else name

    units = ((stratum(note), note) for note in _with_text(notes) if (note.result.text or "").strip())
    drawn, strata = _draw(units, size, seed)
    name = digest(seed, [note.result.text for _, note in drawn])
    return [
        (_record(name, unit, strata, at, answer_of(note.result)), note)
        for unit, (at, note) in enumerate(drawn, 1)
    ], strata


def sample_patients(
    notes: Iterable[Note], selector: Selector, size: int, seed: int, condition: str, *, is_defined: bool
) -> tuple[list[tuple[Draw, Row, list[Note]]], list[Stratum]]:
    """The strata are the statuses. Each patient comes with all of his or her notes, the earliest first."""
    with scratch_database() as database:
        database.execute("CREATE TABLE notes (patient TEXT, day TEXT, note BLOB)")

        def kept() -> Iterator[Note]:
            for note in _with_text(notes):
                bare = msgspec.structs.replace(note, result=Result([], note.result.id, text=note.result.text))
                values = note.patient, str(note.day), msgspec.msgpack.encode(bare)
                database.execute("INSERT INTO notes VALUES (?, ?, ?)", values)
                yield note

        drawn, strata = _draw(((row.status, row) for row in cohort_rows(kept(), selector)), size, seed)
        theirs: dict[str, list[Note]] = {row.patient: [] for _, row in drawn}
        database.create_function("is_drawn", 1, theirs.__contains__)
        for patient, note in database.execute(
            "SELECT patient, note FROM notes WHERE is_drawn(patient) ORDER BY day, rowid"
        ):
            theirs[patient].append(msgspec.msgpack.decode(note, type=Note))
    name = digest(seed, condition, list(theirs))
    return [
        (
            _record(name, unit, strata, at, digest(name, unit, row.status), condition, is_defined),
            row,
            theirs[row.patient],
        )
        for unit, (at, row) in enumerate(drawn, 1)
    ], strata


def _with_text(notes: Iterable[Note]) -> Iterator[Note]:
    for note in notes:
        if note.result.text is None:
            raise MedrulesError(tr("a reader needs the text: give notes, or JSONL results saved --with-text"))
        yield note


def _record(
    name: str,
    unit: int,
    strata: list[Stratum],
    at: int,
    answer: str,
    condition: str = "",
    defined: bool = False,
) -> Draw:
    total = sum(stratum.population for stratum in strata)
    return Draw(name, unit, at, strata[at].population, total, answer, condition, defined)


def _draw(units: Iterable[tuple[str, T]], size: int, seed: int) -> tuple[list[tuple[int, T]], list[Stratum]]:
    """The drawn units in random order, each with the number of its stratum."""
    random = Random(seed)
    populations: Counter[str] = Counter()
    held: dict[str, list[tuple[float, int, T]]] = defaultdict(list)
    for number, (stratum, unit) in enumerate(units):
        populations[stratum] += 1
        keep = heapq.heappush if len(held[stratum]) < size else heapq.heappushpop
        keep(held[stratum], (random.random(), number, unit))
        if len(populations) * _LEAST_IN_A_STRATUM > max(size, 3 * _LEAST_IN_A_STRATUM):
            raise MedrulesError(
                tr(
                    "{size} is too few for so many types of note: draw more, or do not draw by type",
                    size=size,
                )
            )
    shares = _shares(populations, size)
    names = sorted(populations)
    drawn = [
        (at, unit) for at, name in enumerate(names) for *_, unit in heapq.nlargest(shares[name], held[name])
    ]
    random.shuffle(drawn)
    return drawn, [Stratum(name, populations[name], shares[name]) for name in names]


def _shares(populations: Mapping[str, int], size: int) -> dict[str, int]:
    """Equal shares. What a small stratum cannot fill goes to the larger ones."""
    shares: dict[str, int] = {}
    for name in sorted(populations, key=lambda name: (populations[name], name)):
        shares[name] = min(
            populations[name], (size - sum(shares.values())) // (len(populations) - len(shares))
        )
    return shares
