"""How right the rules are in the population that a judged sample was drawn from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from medrules.engine import Extractor
from medrules.messages import deferred, language, tr
from medrules.model.diagnostics import MedrulesError
from medrules.study.checking import sources_for
from medrules.study.cohort import patient_rows
from medrules.study.conditions import EXCLUDED, INCLUDED, condition_of_codes
from medrules.study.definitions import load_definitions
from medrules.study.evidence import Selector
from medrules.study.intervals import Estimate, Unit, estimate
from medrules.study.judged import UNBOUNDED
from medrules.study.judgements import Judged, JudgedNote, JudgedPatient, JudgedSpan, spans_of
from medrules.study.notes import extracted
from medrules.study.sampling import NO_TYPE, answer_of
from medrules.study.words import said
from medrules.text.display import columns
from medrules.text.excerpts import excerpt, one_line

J = TypeVar("J", JudgedNote, JudgedPatient)
_Agrees = Callable[[JudgedSpan, JudgedSpan], bool]
# Translated only in the text report, since programs read these names in JSON.
_SCORES = (
    deferred("precision"),
    deferred("recall"),
    deferred("precision with modality"),
    deferred("recall with modality"),
    deferred("codes"),
    deferred("PPV"),
    deferred("sensitivity"),
    deferred("sensitivity with review"),
    deferred("agreement"),
)


class Validation(Struct):
    """`changed` counts the units that the rules now answer otherwise than when they were drawn."""

    unit: str
    condition: str
    judged: int
    population: int | None
    scores: dict[str, Estimate]
    by_type: dict[str, dict[str, Estimate]] = {}
    read_twice: int = 0
    agreement: Estimate | None = None
    kappa: float | None = None
    changed: int = 0
    errors: list[str] = []


def validate(judged: Iterable[Judged], extractor: Extractor) -> list[Validation]:
    """One for each sample. Of several readings of a unit, the first is scored and the second compared."""
    samples: dict[str, dict[int, list[Judged]]] = defaultdict(lambda: defaultdict(list))
    for each in judged:
        samples[each.draw.sample][each.draw.unit].append(each)
    if not samples:
        raise MedrulesError(tr("nothing has been judged yet: fill in the column 判定 (verdict), or annotate"))
    found = []
    for units in samples.values():
        notes = [[each for each in unit if isinstance(each, JudgedNote)] for unit in units.values()]
        patients = [[each for each in unit if isinstance(each, JudgedPatient)] for unit in units.values()]
        found.append(_notes(notes, extractor) if notes[0] else _patients(patients, extractor))
    return found


def _populations(judged: Sequence[J]) -> tuple[dict[int, int], bool]:
    """The size of each stratum in which something was judged, and whether those are all."""
    sizes = {each.draw.stratum: each.draw.population for each in judged}
    return sizes, sum(sizes.values()) == judged[0].draw.total


def _known(scores: dict[str, Estimate | None]) -> dict[str, Estimate]:
    return {name: score for name, score in scores.items() if score}


def _overlap(one: JudgedSpan, other: JudgedSpan) -> bool:
    return one.start < other.end and other.start < one.end


def _same_modality(one: JudgedSpan, other: JudgedSpan) -> bool:
    """Labelled text may leave a modality unsaid."""
    return _overlap(one, other) and (one.modality == other.modality or not (one.modality and other.modality))


def _matched(spans: Sequence[JudgedSpan], others: Sequence[JudgedSpan], agrees: _Agrees) -> int:
    return sum(any(agrees(span, other) for other in others) for span in spans)


def _notes(readings: list[list[JudgedNote]], extractor: Extractor) -> Validation:
    notes = [unit[0] for unit in readings]
    sizes, is_whole = _populations(notes)
    if not is_whole:
        raise MedrulesError(
            tr("a stratum of this sample has no judged note yet: judge more, from the top down")
        )
    results = list(extracted(extractor, (note.text for note in notes)))
    found = list(map(spans_of, results))

    def scores(kind: str | None) -> dict[str, Estimate]:
        units: dict[str, list[Unit]] = defaultdict(list)
        for note, ours in zip(notes, found, strict=True):
            # Notes of other types stay in as zeros, since how many there are is itself estimated.
            counts = kind in (None, note.type)
            at, ours, theirs = note.draw.stratum, ours * counts, note.spans * counts
            for name, agrees in (("", _overlap), (" with modality", _same_modality)):
                right = _matched(ours, theirs, agrees)
                units[f"precision{name}"].append(Unit(at, right, len(ours), bool(ours), bool(ours)))
                right = _matched(theirs, ours, agrees)
                units[f"recall{name}"].append(Unit(at, right, len(theirs), bool(ours), counts))
            coded = [span for span in theirs if span.code and _matched([span], ours, _overlap)]
            right = _matched(coded, ours, lambda one, other: _overlap(one, other) and one.code == other.code)
            units["codes"].append(Unit(at, right, len(coded), bool(coded), bool(coded)))
        return _known({name: estimate(each, sizes) for name, each in units.items()})

    pairs = [(unit[0], unit[1]) for unit in readings if len(unit) > 1]
    agreed = [
        Unit(
            0,
            _matched(one.spans, other.spans, _same_modality)
            + _matched(other.spans, one.spans, _same_modality),
            len(one.spans) + len(other.spans),
            can_pass=True,
            can_fail=True,
        )
        for one, other in pairs
    ]
    kinds = sorted({note.type for note in notes})
    return Validation(
        "notes",
        "",
        len(notes),
        None if notes[0].draw.total == UNBOUNDED else notes[0].draw.total,
        scores(None),
        {kind or NO_TYPE: scores(kind) for kind in kinds} if len(kinds) > 1 else {},
        len(pairs),
        estimate(agreed, {0: UNBOUNDED}),
        changed=sum(
            note.draw.answer not in ("", answer_of(result))
            for note, result in zip(notes, results, strict=True)
        ),
        errors=[error for note, ours in zip(notes, found, strict=True) for error in _errors(note, ours)],
    )


def _errors(note: JudgedNote, ours: list[JudgedSpan]) -> Iterator[str]:
    def line(kind: str, span: JudgedSpan) -> str:
        return tr("note {number}", number=note.draw.unit) + f": {kind}: {excerpt(note.text, [span])}"

    for span in note.spans:
        if not _matched([span], ours, _same_modality):
            if _matched([span], ours, _overlap):
                yield line(tr("should be {modality}", modality=span.modality), span)
            else:
                yield line(tr("missed"), span)
    for span in ours:
        if not _matched([span], note.spans, _overlap):
            yield line(tr("spurious"), span)


def _patients(readings: list[list[JudgedPatient]], extractor: Extractor) -> Validation:
    patients = [unit[0] for unit in readings]
    sizes, is_whole = _populations(patients)
    statuses = list(_statuses_now(patients, extractor))

    def share(counted: Iterable[bool], passed: Iterable[bool], *, of_listed: bool) -> Estimate | None:
        units = (
            Unit(
                patient.draw.stratum,
                counts and passes,
                counts,
                *((counts, counts) if of_listed else (passes, not passes)),
            )
            for patient, counts, passes in zip(patients, counted, passed, strict=True)
        )
        return estimate(units, sizes)

    has = [patient.has for patient in patients]
    included = [status == INCLUDED for status in statuses]
    scores = {"PPV": share(included, has, of_listed=True)}
    # Without the patients whom the rules passed over, nothing can be said of those missed.
    if is_whole and (patients[0].draw.answer or EXCLUDED in statuses):
        scores["sensitivity"] = share(has, included, of_listed=False)
        listed = [status != EXCLUDED for status in statuses]
        scores["sensitivity with review"] = share(has, listed, of_listed=False)
    pairs = [(unit[0].has, unit[1].has) for unit in readings if len(unit) > 1]
    return Validation(
        "patients",
        patients[0].condition,
        len(patients),
        patients[0].draw.total,
        _known(scores),
        read_twice=len(pairs),
        agreement=estimate((Unit(0, one == other, 1, True, True) for one, other in pairs), {0: UNBOUNDED}),
        kappa=_kappa(pairs),
        changed=sum(patient.status != status for patient, status in zip(patients, statuses, strict=True)),
        errors=[
            _disagreement(patient, status)
            for patient, status in zip(patients, statuses, strict=True)
            if patient.has != (status == INCLUDED)
        ],
    )


def _statuses_now(patients: Sequence[JudgedPatient], extractor: Extractor) -> Iterator[str]:
    draw = patients[0].draw
    if not draw.condition:
        yield from (patient.status for patient in patients)
        return
    if not all(patient.notes for patient in patients):
        raise MedrulesError(tr("a judged patient's notes are missing: score the whole workbook, as XLSX"))
    project = extractor.sources.project
    conditions = (
        load_definitions(project, [draw.condition])
        if draw.is_defined
        else [condition_of_codes(draw.condition)]
    )
    if (sources := sources_for(conditions, extractor.sources)) is not extractor.sources:
        extractor = Extractor(sources)
    selector = Selector(conditions, sources)
    for patient in patients:
        results = extracted(extractor, (note.result.text or "" for note in patient.notes))
        notes = [replace(note, result=result) for note, result in zip(patient.notes, results, strict=True)]
        yield patient_rows(notes, selector)[0].status


def _kappa(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    """Cohen's. It has no value if both readers always gave one and the same answer."""
    if len({answer for pair in pairs for answer in pair}) < 2:
        return None
    first, second = (sum(answers) / len(pairs) for answers in zip(*pairs, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    return (sum(one == other for one, other in pairs) / len(pairs) - by_chance) / (1 - by_chance)


def _disagreement(patient: JudgedPatient, status: str) -> str:
    name = patient.notes[0].patient if patient.notes else tr("a patient")
    status = said(status, language())
    if patient.has:
        return tr("{patient}: {status}, but judged to have it", patient=name, status=status)
    return tr("{patient}: {status}, but judged not to have it", patient=name, status=status)


def validation_lines(validation: Validation) -> Iterator[str]:
    def heading(name: str) -> str:
        shown = tr(name) if name in _SCORES else name
        return f"  {shown}{' ' * (24 - columns(shown))}"

    def line(name: str, score: Estimate) -> str:
        interval = tr("({low:.3f} to {high:.3f})", low=score.low, high=score.high)
        counted = tr("{right:,} of {total:,} in the sample", right=score.right, total=score.total)
        return f"{heading(name)} {score.value:.3f}  {interval}  {counted}"

    unit = tr("patients") if validation.unit == "patients" else tr("notes")
    of_all = tr(" of {population:,}", population=validation.population) if validation.population else ""
    name = f"{validation.condition}: " if validation.condition else ""
    yield one_line(
        name
        + tr(
            "{judged:,}{of_all} {unit} judged, with 95% intervals",
            judged=validation.judged,
            of_all=of_all,
            unit=unit,
        )
    )
    yield from (line(*score) for score in validation.scores.items())
    if validation.unit == "patients" and "sensitivity" not in validation.scores:
        yield "  " + tr(
            "sensitivity is unknown: it needs judged patients of every status, some with the condition"
        )
    for kind, scores in validation.by_type.items():
        yield one_line(tr(NO_TYPE) if kind == NO_TYPE else kind)
        yield from (line(*score) for score in scores.items())
    if validation.agreement:
        yield tr("{count:,} {unit} were judged twice", count=validation.read_twice, unit=unit)
        yield line("agreement", validation.agreement)
        yield from [f"{heading('kappa')} {validation.kappa:.3f}"] if validation.kappa is not None else []
    yield from map(one_line, validation.errors)
