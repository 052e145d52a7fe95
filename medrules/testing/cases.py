"""Case files: tables of sentences with `term=value` answers."""

import io
from collections.abc import Iterator
from pathlib import Path

from medrules.corpus.delimited import delimited_rows
from medrules.corpus.rows import header_key
from medrules.corpus.source import ReadOptions, Source
from medrules.corpus.tables import read_rows
from medrules.dsl.marks import marked
from medrules.engine import Extractor
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError, suggest
from medrules.model.results import DISEASE, MODALITIES, Mention
from medrules.testing.outcomes import FAILED, Outcome, outcome

_ANSWERS = (*MODALITIES, "none")


def run_cases(extractor: Extractor, path: Path, name: str, unsaved: str | None = None) -> Iterator[Outcome]:
    """`name` is how the file is shown, and `unsaved` is read in its place. A title row is passed over."""
    header: list[str] = []
    typed = Source(name, io.BytesIO((unsaved or "").encode()), ReadOptions(encoding="utf-8"))
    for row in read_rows(path) if unsaved is None else delimited_rows(typed):
        if not header:
            keys = [header_key(cell) for cell in row.cells]
            header = keys if {"text", "expected"} <= set(keys) else []
            continue
        cells = dict(zip(header, row.cells, strict=False))
        at, kind = Location(name, row.line), cells.get("kind", "").strip() or "case"
        text, expected = cells.get("text", "").replace("\\n", "\n"), cells.get("expected", "").strip()
        if fault := _fault(text, expected):
            yield Outcome(FAILED, at, kind, text, expected, "", fault)
            continue
        found = [mention for mention in extractor(text) if mention.label == DISEASE]
        problem = "; ".join(filter(None, (_problem(text, found, answer) for answer in expected.split())))
        yield outcome(
            at, kind, text, expected, marked(text, found), problem, bool(cells.get("fails", "").strip())
        )
    if not header:
        problem_at = Diagnostic(
            "invalid-cases", "no row has the headers text and expected", Location(name, 1)
        )
        raise MedrulesError(f"cannot read {name}", [problem_at])


def _split(answer: str) -> tuple[str, list[str]]:
    term, _, values = answer.replace("＝", "=").rpartition("=")
    return term, values.replace("｜", "|").lower().split("|")


def _fault(text: str, expected: str) -> str:
    for term, values in map(_split, expected.split() or [""]):
        if not term:
            return "write the answers as term=value, with spaces between them"
        if term not in text:
            return f"{term} is not in the text"
        if unknown := next((value for value in values if value not in _ANSWERS), None):
            return f"unknown value {unknown}; {suggest(unknown, _ANSWERS)}"
    return ""


def _problem(text: str, found: list[Mention], answer: str) -> str:
    term, allowed = _split(answer)
    start = text.index(term)
    got = {
        mention.modality for mention in found if mention.start < start + len(term) and start < mention.end
    } or {"none"}
    return "" if got <= set(allowed) else f"{term} is {' and '.join(sorted(got))}, not {' or '.join(allowed)}"
