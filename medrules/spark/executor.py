"""The part that runs in the executors' Python workers."""

import pickle
from typing import Any

import msgspec

from medrules.batch.spec import Spec
from medrules.corpus import limits
from medrules.corpus.source import too_long
from medrules.corpus.writers import fact_rows
from medrules.corpus.writing import Context, Result
from medrules.engine import Extractor
from medrules.model.documents import Document

# Spark keeps its Python workers between tasks, so each compiles a ruleset once.
_COMPILED: dict[str, Extractor] = {}
_MOST_COMPILED = 4


def extract_one(rules: bytes, ruleset: str, version: str, text: str | None) -> dict[str, Any]:
    """`rules` is a pickled `Spec`. A bad document gets an error that does not quote it."""
    extract = compiled(rules, ruleset, version)
    if text is not None and len(text) > limits.DOCUMENT_CHARACTERS:
        return {"mentions": None, "error": too_long()}
    try:
        return {"mentions": msgspec.to_builtins(extract(text or "")), "error": None}
    except Exception as error:
        return {"mentions": None, "error": f"extraction failed: {type(error).__name__}"}


def compiled(rules: bytes, ruleset: str, version: str) -> Extractor:
    return _COMPILED.get(ruleset) or _compile(rules, ruleset, version)


def fact_rows_of(rules: bytes, version: str, context: Context, text: str | None) -> dict[str, Any]:
    """The rows of the table of facts that `context` names, without the document's id."""
    extract = compiled(rules, context.ruleset, version)
    if text is not None and len(text) > limits.DOCUMENT_CHARACTERS:
        return {"rows": None, "error": too_long()}
    try:
        text = text or ""
        result = Result(Document("", text), (), extract.sentence_spans(text), extract.facts(text))
        kinds = [column.kind for column in fact_rows.columns(context, context.fact_table)]
        rows = [
            [
                float(cell) if isinstance(cell, int) and kind == "number" else cell
                for cell, kind in zip(row, kinds, strict=True)
            ][1:]
            for row in fact_rows.rows(result, context, context.fact_table)
        ]
        return {"rows": rows, "error": None}
    except Exception as error:
        return {"rows": None, "error": f"extraction failed: {type(error).__name__}"}


def _compile(rules: bytes, ruleset: str, version: str) -> Extractor:
    from medrules.model.version import VERSION

    if version != VERSION:
        raise RuntimeError(f"the driver has medrules {version} and this executor {VERSION}: install the same")
    if len(_COMPILED) >= _MOST_COMPILED:
        del _COMPILED[next(iter(_COMPILED))]
    spec: Spec = pickle.loads(rules)
    _COMPILED[ruleset] = spec.build()
    return _COMPILED[ruleset]
