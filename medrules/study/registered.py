"""Comparing a cohort with the diagnoses that are registered for billing."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from medrules.corpus import limits
from medrules.corpus.streams import unusable
from medrules.corpus.tables import read_rows
from medrules.engine import Extractor
from medrules.lexicon.codes import ICD10, is_code, is_icd10, numbered_codes
from medrules.model.diagnostics import Diagnostic, Location
from medrules.study.conditions import EXCLUDED, REVIEW, Condition, criteria
from medrules.study.decision import Row, decide
from medrules.study.notes import NoteColumns, column_among, patient_id

_CODE_COLUMNS = ("ICD10", "ICD10コード", "ICDコード", "ICD", "code", "コード", "傷病名コード", "病名コード")
_NAME_COLUMNS = ("傷病名", "病名", "診断名", "登録病名", "傷病名称", "病名称", "diagnosis", "disease")
_SUSPECTED_COLUMNS = ("疑い", "疑いフラグ", "疑い区分", "疑い病名", "suspected")
_UNSET = ("", "0", "-", "false", "no", "なし", "無", "確定")

# By patient: the id as the list writes it, and for each condition whether it is `yes` or only `suspected`.
Register = dict[str, tuple[str, dict[str, str]]]


def read_register(
    path: Path,
    conditions: Sequence[Condition],
    columns: NoteColumns,
    extractor: Extractor,
    report: Callable[[Diagnostic], None],
) -> Register:
    """A row is coded by its code, or else by its name. One that has neither is reported."""
    rows = read_rows(path)
    wanted = columns.candidates[0] + NoteColumns().candidates[0], _CODE_COLUMNS, _NAME_COLUMNS
    for header in islice(rows, limits.ROWS_ABOVE_HEADER + 1):
        names = [column_among(tuple(header.cells), each) for each in (*wanted, _SUSPECTED_COLUMNS)]
        if names[0] and (names[1] or names[2]):
            break
    else:
        hint = "name them 患者ID, and ICD10 or 傷病名"
        raise unusable(str(path), 1, "no columns of patients and of diagnoses were recognised", hint)
    by_receipt_code = {
        concept.codes["ssk"]: concept.codes
        for lexicon in extractor.sources.lexicons
        for concept in lexicon.concepts
        if "ssk" in concept.codes
    }

    @cache
    def meaning(code: str, name: str) -> tuple[list[str] | None, bool]:
        """The conditions that a diagnosis meets, and whether its name says that it is only suspected."""
        mentions = extractor(name)
        written = unicodedata.normalize("NFKC", code).replace(",", " ").split()
        if written and all(map(is_icd10, written)):
            codes = numbered_codes(ICD10, written)
        elif len(written) == 1 and is_code("ssk", written[0]) and written[0] in by_receipt_code:
            codes = by_receipt_code[written[0]]
        else:
            concept = mentions[0].concept if len(mentions) == 1 else extractor.code(name) if name else None
            codes = concept.codes if concept else {}
        met = [
            condition.name
            for condition in conditions
            if any(
                each.holds(codes) for part in criteria(condition.clause, negated=False) for each in part.codes
            )
        ]
        return met if codes else None, any(mention.modality == "suspicion" for mention in mentions)

    register: Register = {}
    unusable_lines: dict[str, list[int]] = defaultdict(list)
    usable = 0
    for row in rows:
        if row.cells == header.cells:
            continue
        cells = dict(zip(header.cells, row.cells, strict=False))
        patient, code, name, flag = (cells.get(column, "").strip() if column else "" for column in names)
        met, suspected = meaning(code, name)
        if not patient or met is None:
            unusable_lines["no diagnosis that could be coded" if patient else "no patient"].append(row.line)
            continue
        usable += 1
        suspected = suspected or unicodedata.normalize("NFKC", flag).lower() not in _UNSET
        for condition in met:
            _, has = register.setdefault(_key(patient_id(patient)), (patient_id(patient), {}))
            has[condition] = "suspected" if suspected and has.get(condition) != "yes" else "yes"
    if not usable:
        raise unusable(
            str(path), header.line, "no row below has a patient and a diagnosis that could be coded"
        )
    for fault, lines in unusable_lines.items():
        message = f"rows with {fault} were not compared: {len(lines):,}, of which this is the first"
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
    """Excel drops the zeros before a number, and often in only one of the two files."""
    return patient.lstrip("0") if patient.isdigit() else patient
