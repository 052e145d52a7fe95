"""Case files: tables of sentences with `term=value` answers."""

import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from medrules.corpus.delimited import delimited_rows
from medrules.corpus.rows import header_key
from medrules.corpus.source import ReadOptions, Source
from medrules.corpus.tables import read_rows
from medrules.dsl.marks import marked
from medrules.engine import Extractor
from medrules.evaluate.details import code_of
from medrules.lexicon.codes import ICD10, normal_code
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError, suggest_value
from medrules.model.results import DISEASE, MODALITIES, UNCODED, Mention
from medrules.testing.fact_answers import try_fact_case
from medrules.testing.outcomes import FAILED, Outcome, outcome

_NONE = "none"
ANSWERS = (*MODALITIES, _NONE, UNCODED)
_NUMBERED = re.compile(r"(.+)[#＃](\d{1,4})")
_CODE_START = re.compile(r"[A-Z](?:\d(?:\d[\da-z-]{0,2})?)?")


def run_cases(extractor: Extractor, path: Path, name: str, unsaved: str | None = None) -> Iterator[Outcome]:
    """`name` is how the file is shown, and `unsaved` is read in its place. A title row is passed over."""
    header: list[str] = []
    typed = Source(name, io.BytesIO((unsaved or "").encode()), ReadOptions(encoding="utf-8"))
    for row in read_rows(path) if unsaved is None else delimited_rows(typed):
        if not header:
            keys = [header_key(cell) for cell in row.cells]
            header = keys if {"text", "expected"} <= set(keys) else []
            continue
        # A table that was copied from the manual may still have its code fence.
        if "".join(row.cells).strip() == "```":
            continue
        cells = dict(zip(header, row.cells, strict=False))
        at, kind = Location(name, row.line), cells.get("kind", "").strip() or "case"
        text = cells.get("text", "").replace("\\n", "\n").replace("\\t", "\t")
        expected = cells.get("expected", "").strip()
        if fact_type := cells.get("fact", "").strip():
            actual, problem = try_fact_case(extractor, fact_type, text, expected)
            yield outcome(
                at, fact_type, text, expected, actual, problem, bool(cells.get("fails", "").strip())
            )
            continue
        if "=" in kind and not text:
            fault = tr("this row has only one cell; in a TSV file, put a tab between the cells")
            yield Outcome(FAILED, at, "case", kind, "", "", fault)
            continue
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
            "invalid-cases", tr("no row has the headers text and expected"), Location(name, 1)
        )
        raise MedrulesError(tr("cannot read {path}", path=name), [problem_at])


def locate(text: str, term: str) -> tuple[int, int] | None:
    """The first place of `term`. `発熱#2` stands for the second, unless the text has just that."""
    numbered = None if term in text else _NUMBERED.fullmatch(term)
    words, number = (numbered[1], int(numbered[2])) if numbered else (term, 1)
    places = [found.span() for found in re.finditer(re.escape(words), text)]
    return places[number - 1] if 0 < number <= len(places) else None


def _split(answer: str) -> tuple[str, list[str]]:
    term, _, values = answer.replace("＝", "=").rpartition("=")
    return term, list(map(_value, unicodedata.normalize("NFKC", values).split("|")))


def _value(written: str) -> str:
    """The start of an ICD-10 code as results spell it, else a word in lower case."""
    code = normal_code(ICD10, written.capitalize())
    return code if _CODE_START.fullmatch(code) else written.lower()


def _fault(text: str, expected: str) -> str:
    for term, values in map(_split, expected.split() or [""]):
        if not term:
            return tr("write the answers as term=value, with spaces between them")
        if locate(text, term) is None:
            return tr("{term} is not in the text", term=term)
        for value in values:
            if value not in ANSWERS and not _CODE_START.fullmatch(value):
                return tr("unknown value {value}; {hint}", value=value, hint=suggest_value(value, ANSWERS))
    return ""


def _problem(text: str, found: list[Mention], answer: str) -> str:
    term, allowed = _split(answer)
    start, end = locate(text, term) or (0, 0)
    overlapping = [mention for mention in found if mention.start < end and start < mention.end]
    if not overlapping:
        got = set() if {_NONE, UNCODED} & set(allowed) else {_NONE}
    else:
        got = {_shown(mention, allowed) for mention in overlapping if not _fits(mention, allowed)}
    return (
        tr(
            "{name} is {actual}, not {value}",
            name=term,
            actual=tr(" and ").join(sorted(got)),
            value=tr(" or ").join(allowed),
        )
        if got
        else ""
    )


def _fits(mention: Mention, allowed: list[str]) -> bool:
    return mention.modality in allowed or code_of(mention).startswith(tuple(allowed))


def _shown(mention: Mention, allowed: list[str]) -> str:
    """What the mention has, of the kind that the answer asks about."""
    return mention.modality if set(allowed) <= {*MODALITIES, _NONE} else code_of(mention)
