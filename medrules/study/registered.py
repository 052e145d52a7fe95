"""Comparing a cohort with the diagnoses that are registered for billing."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from medrules.corpus import limits
from medrules.corpus.headers import PATIENT_COLUMNS
from medrules.corpus.streams import unusable
from medrules.corpus.tables import read_rows
from medrules.engine import Extractor
from medrules.lexicon.codes import ICD10, is_icd10, normal_code, numbered_codes
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Location
from medrules.study.conditions import EXCLUDED, REVIEW, Condition, Criterion, criteria
from medrules.study.decision import Row, decide
from medrules.study.evidence import Selector
from medrules.study.notes import NoteColumns, column_among, patient_id
from medrules.study.words import COLUMNS, read_flag

_NO_PATIENT = deferred("rows with no patient were not compared: {count:,}, of which this is the first")
_NO_DIAGNOSIS = deferred(
    "rows with no diagnosis that could be coded were not compared: {count:,}, of which this is the first"
)
_BAD_FLAG = deferred(
    "rows whose 疑い is neither yes nor no were not compared: {count:,}, of which this is the first"
)
# By patient: the id as the list writes it, and for each condition whether it is `yes` or only `suspected`.
Register = dict[str, tuple[str, dict[str, str]]]


class _Diagnoses:
    def __init__(self, selector: Selector, extractor: Extractor) -> None:
        self._selector, self._extractor = selector, extractor
        concepts = [concept for lexicon in extractor.sources.lexicons for concept in lexicon.concepts]
        self._by_receipt_code = {each.codes["ssk"]: each for each in concepts if "ssk" in each.codes}
        self._names: dict[str, list[str]] = defaultdict(list)
        for concept in concepts:
            self._names[concept.codes.get(ICD10, "")].append(concept.name)

    def meaning(self, code: str, name: str) -> tuple[list[str] | None, bool]:
        """The conditions that a diagnosis meets, and whether its name says that it is only suspected."""
        mentions = self._extractor(name)
        named = mentions[0].concept if len(mentions) == 1 else self._extractor.code(name) if name else None
        written = unicodedata.normalize("NFKC", code).replace(",", " ").split()
        if written and all(map(is_icd10, written)):
            codes = numbered_codes(ICD10, (normal_code(ICD10, each) for each in written))
            names = [named.name] if named else self._names[codes[ICD10]]
        else:
            concept = self._by_receipt_code.get(" ".join(written)) or named
            codes, names = (concept.codes, [concept.name]) if concept else ({}, [])
        met = [
            condition.name
            for condition in self._selector.conditions
            if any(self._meets(part, codes, names) for part in criteria(condition.clause, negated=False))
        ]
        return met if codes or met else None, any(mention.modality == "suspicion" for mention in mentions)

    def _meets(self, criterion: Criterion, codes: dict[str, str], names: list[str]) -> bool:
        """As in the notes, I69.3 counts as I63, since most of its names are those of an old 脳梗塞."""
        related = sum(self._selector.is_related(name, criterion) for name in names)
        return any(each.holds(codes) for each in criterion.codes) or 2 * related > len(names)


def read_register(
    path: Path,
    selector: Selector,
    columns: NoteColumns,
    extractor: Extractor,
    report: Callable[[Diagnostic], None],
) -> Register:
    """A row is coded by its code, or else by its name. One that has neither is reported."""
    rows = read_rows(path)
    wanted = columns.candidates[0] + PATIENT_COLUMNS, COLUMNS["code"], COLUMNS["diagnosis"]
    for header in islice(rows, limits.ROWS_ABOVE_HEADER + 1):
        names = [column_among(tuple(header.cells), each) for each in (*wanted, COLUMNS["suspected"])]
        if names[0] and (names[1] or names[2]):
            break
    else:
        hint = tr("name them 患者ID, and ICD10 or 傷病名")
        raise unusable(str(path), 1, tr("no columns of patients and of diagnoses were recognised"), hint)
    meaning = cache(_Diagnoses(selector, extractor).meaning)
    register: Register = {}
    unusable_lines: dict[str, list[int]] = defaultdict(list)
    usable = 0
    for row in rows:
        if row.cells == header.cells:
            continue
        cells = dict(zip(header.cells, row.cells, strict=False))
        patient, code, name, flag = (cells.get(column, "").strip() if column else "" for column in names)
        met, suspected = meaning(code, name)
        is_flagged = read_flag(flag)
        if not patient or met is None or is_flagged is None:
            fault = _NO_PATIENT if not patient else _NO_DIAGNOSIS if met is None else _BAD_FLAG
            unusable_lines[fault].append(row.line)
            continue
        usable += 1
        suspected = suspected or is_flagged
        for condition in met:
            _, has = register.setdefault(_key(patient_id(patient)), (patient_id(patient), {}))
            has[condition] = "suspected" if suspected and has.get(condition) != "yes" else "yes"
    if not usable:
        raise unusable(
            str(path), header.line, tr("no row below has a patient and a diagnosis that could be coded")
        )
    for fault, lines in unusable_lines.items():
        message = tr(fault, count=len(lines))
        report(Diagnostic("skipped", message, Location(str(path), lines[0]), "", "warning"))
    return register


def compared(rows: Iterable[Row], register: Register, conditions: Sequence[Condition]) -> Iterator[Row]:
    """The rows with `registered` filled in, and then the registered patients who have no notes."""
    unseen = dict(register)
    for row in rows:
        unseen.pop(_key(row.patient), None)
        state = register.get(_key(row.patient), ("", {}))[1].get(row.condition, "no")
        if state == "yes" and row.status == EXCLUDED:
            row = replace(row, status=REVIEW, reasons=["registered-only", *row.reasons])
        yield replace(row, registered=state)
    for patient, has in unseen.values():
        for row in decide(patient, [], conditions):
            if has.get(row.condition) == "yes":
                yield replace(row, status=REVIEW, reasons=["registered-only", "no-notes"], registered="yes")


def _key(patient: str) -> str:
    """Excel drops the zeros before a number, and often in only one of the two files. pandas adds .0."""
    number = patient.removesuffix(".0")
    return number.lstrip("0") if number.isdigit() else patient
