"""One row for each mention, with its sentence: CSV, TSV and XLSX."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from typing import IO

import msgspec

from medrules.corpus.sheets import Cell, csv_bytes, csv_rows, write_xlsx
from medrules.corpus.writing import Context, Format, Result, kept
from medrules.model.results import Mention, modifier_words

# The columns after the id and the kept fields, with their widths in a workbook.
_COLUMNS = {
    "start": 8,
    "end": 8,
    "text": 24,
    "label": 11,
    "modality": 12,
    "certainty": 12,
    "subject": 10,
    "time": 9,
    "type": 8,
    "concept_id": 16,
    "concept_name": 24,
    "icd10": 9,
    "codes": 20,
    "match": 9,
    "section": 14,
    "sentence": 70,
    "cues": 16,
    "rules": 30,
    "ruleset": 18,
    "modifiers": 20,
}
# Without a limit, a text with no full stop would be repeated whole for each of its mentions.
_AROUND = 500


def header(context: Context) -> list[str]:
    """A kept column that shares a name with one of medrules' own gets `source_` before it."""
    names = ["id"]
    for name in context.fields:
        while name.lower() in _COLUMNS or name.lower() in map(str.lower, names):
            name = f"source_{name}"
        names.append(name)
    return [*names, *_COLUMNS]


def rows(result: Result, context: Context) -> Iterator[list[Cell]]:
    first = [result.document.id, *kept(result.document, context).values()]
    for it in result.mentions:
        axes, concept = it.attributes, it.concept
        known: list[Cell] = [None] * 5
        if concept:
            codes = "; ".join(f"{system}={code}" for system, code in concept.codes.items())
            known = [concept.id, concept.name, concept.codes.get("icd10"), codes, concept.match]
        yield [
            *first,
            *(it.start, it.end, it.text, it.label, it.modality, axes.certainty, axes.subject, axes.time),
            *(axes.type, *known, it.section, _sentence(result, it)),
            *("; ".join(cue.text for cue in it.cues), "; ".join(it.rules), context.ruleset),
            modifier_words(concept) if concept and concept.modifiers else None,
        ]


def _sentence(result: Result, mention: Mention) -> str:
    at = bisect_right(result.sentences, mention.start, key=itemgetter(0))
    start, end = result.sentences[at - 1] if at else (mention.start, mention.end)
    low, high = max(start, mention.start - _AROUND), max(min(end, mention.end + _AROUND), mention.end)
    return "…" * (low > start) + result.document.text[low:high].strip() + "…" * (high < end)


def spool(result: Result, context: Context) -> bytes:
    return msgspec.json.Encoder().encode_lines(rows(result, context))


def spooled_rows(spooled: IO[bytes]) -> Iterator[list[Cell]]:
    return map(msgspec.json.decode, spooled)


def _workbook(spooled: IO[bytes], out: IO[bytes], context: Context) -> None:
    widths = [20, *[14] * len(context.fields), *_COLUMNS.values()]
    write_xlsx(out, header(context), spooled_rows(spooled), "Mentions", widths, context.provenance)


def _delimited(separator: str) -> Format:
    encode = partial(csv_rows, separator=separator)
    return Format(
        lambda result, context: encode(rows(result, context)),
        lambda context: csv_bytes(header(context), [], separator),
        needs_sentences=True,
    )


CSV = _delimited(",")
TSV = _delimited("\t")
XLSX = Format(spool, finish=_workbook, needs_sentences=True, binary=True)
