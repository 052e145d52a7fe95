"""One row for each mention, or for each fact of one type, with its sentence: CSV, TSV and XLSX."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import msgspec

from medrules.corpus.sheets import Cell, Sheet, csv_bytes, csv_rows, write_workbook
from medrules.corpus.writers import fact_rows
from medrules.corpus.writing import Context, Format, Result, kept, sentence_around
from medrules.model.results import modifier_words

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
# Excel allows 31 characters, which leaves room for the number of a further sheet.
_TITLE = 27


def header(context: Context) -> list[str]:
    """A kept column that shares a name with one of medrules' own gets `source_` before it."""
    if context.fact_table:
        return [column.name for column in fact_rows.columns(context, context.fact_table)]
    names = ["id"]
    for name in context.fields:
        while name.lower() in _COLUMNS or name.lower() in map(str.lower, names):
            name = f"source_{name}"
        names.append(name)
    return [*names, *_COLUMNS]


def rows(result: Result, context: Context) -> Iterator[list[Cell]]:
    if context.fact_table:
        yield from fact_rows.rows(result, context, context.fact_table)
        return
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
            *(axes.type, *known, it.section, sentence_around(result, it.start, it.end)),
            *("; ".join(cue.text for cue in it.cues), "; ".join(it.rules), context.ruleset),
            modifier_words(concept) if concept and concept.modifiers else None,
        ]


def spool(result: Result, context: Context) -> bytes:
    return msgspec.json.Encoder().encode_lines(rows(result, context))


def spooled_rows(spooled: IO[bytes]) -> Iterator[list[Cell]]:
    return map(msgspec.json.decode, spooled)


def _fact_sheets(context: Context) -> list[str]:
    return [context.fact_table] if context.fact_table else list(context.fact_types)


def _spool_sheets(result: Result, context: Context) -> bytes:
    """A fact's row is wrapped in an object that names its type."""
    facts = ({name: row} for name in _fact_sheets(context) for row in fact_rows.rows(result, context, name))
    mentions = b"" if context.fact_table else spool(result, context)
    return mentions + msgspec.json.Encoder().encode_lines(facts)


def _workbook(spooled: IO[bytes], out: IO[bytes], context: Context) -> None:
    def starting(mark: bytes) -> Iterator[Any]:
        spooled.seek(0)
        yield from (msgspec.json.decode(line) for line in spooled if line.startswith(mark))

    def sheet(name: str) -> Sheet:
        columns = fact_rows.columns(context, name)
        found = (line[name] for line in starting(b"{" + msgspec.json.encode(name)))
        widths = [70 if column.name == "sentence" else 16 for column in columns]
        return Sheet(
            name[:_TITLE], [column.name for column in columns], fact_rows.with_dates(found, columns), widths
        )

    widths = [20, *[14] * len(context.fields), *_COLUMNS.values()]
    mentions = [] if context.fact_table else [Sheet("Mentions", header(context), starting(b"["), widths)]
    write_workbook(out, [*mentions, *map(sheet, _fact_sheets(context))], context.provenance)


def _delimited(separator: str) -> Format:
    encode = partial(csv_rows, separator=separator)
    return Format(
        lambda result, context: encode(rows(result, context)),
        lambda context: csv_bytes(header(context), [], separator),
        needs_sentences=True,
    )


CSV = _delimited(",")
TSV = _delimited("\t")
XLSX = Format(_spool_sheets, finish=_workbook, needs_sentences=True, binary=True)
