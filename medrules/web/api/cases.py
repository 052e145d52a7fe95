"""A test example from the Try page, as a row of a case file."""

import csv
import io

from msgspec import Struct

from medrules.corpus.rows import header_key
from medrules.corpus.sheets import guard
from medrules.model.diagnostics import MedrulesError
from medrules.testing.cases import run_cases
from medrules.text.lines import split_lines
from medrules.web import files
from medrules.web.workbench import Visit

PATH = "rules/cases/local.tsv"
_COLUMNS = ("kind", "text", "expected")


class Case(Struct):
    text: str
    term: str
    value: str


def add(visit: Visit, case: Case) -> object:
    """The page has shown the sentence for editing, and had it confirmed."""
    if len(case.term.split()) != 1:
        raise MedrulesError("the term of a test has no spaces: give any part of it that has none")
    file = files.locate(visit.project, visit.profile, PATH)
    base = files.read(file, PATH)
    text = base.rstrip("\n") or "\t".join(_COLUMNS)
    # The curator may have moved or added columns.
    headers = ([*map(header_key, row)] for row in csv.reader(split_lines(text), delimiter="\t"))
    header = next((row for row in headers if {"text", "expected"} <= set(row)), None)
    if header is None:
        raise MedrulesError(f"{PATH} needs a row of headers with tabs between them: {', '.join(_COLUMNS)}")
    values = "local", "\\n".join(split_lines(case.text.strip())), f"{case.term.strip()}={case.value}"
    cells = dict(zip(_COLUMNS, map(guard, values), strict=True))
    row = io.StringIO()
    csv.writer(row, delimiter="\t", lineterminator="\n").writerow(cells.get(name, "") for name in header)
    text += f"\n{row.getvalue()}"
    *_, outcome = run_cases(visit.extractor(visit.saved), file, PATH, text)
    if not outcome.actual:
        raise MedrulesError(outcome.problem)
    files.save(visit.project, visit.profile, PATH, base, text)
    return {"at": outcome.at, "status": outcome.status}
