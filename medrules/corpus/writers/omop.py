"""Rows of the OMOP CDM's NOTE_NLP table (version 5.4), as CSV: one for each mention, and one for each fact.

OMOP's concept ids need its vocabulary, so they are 0. The codes and the slots are in `term_modifiers`.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import IO

import msgspec

from medrules.corpus.sheets import Cell, csv_rows
from medrules.corpus.writing import Context, Format, Result, sentence_around
from medrules.model.version import VERSION

_COLUMNS = (
    *("note_nlp_id", "note_id", "section_concept_id", "snippet", "offset", "lexical_variant"),
    *("note_nlp_concept_id", "note_nlp_source_concept_id", "nlp_system", "nlp_date", "nlp_datetime"),
    *("term_exists", "term_temporal", "term_modifiers"),
)
_LONGEST_TEXT, _LONGEST_MODIFIERS = 250, 2000
_AROUND = 80
_EXISTS = {"positive": "Y", "suspicion": None}


def _rows(result: Result) -> Iterator[list[Cell]]:
    def row(
        start: int, end: int, exists: str | None, time: str | None, about: Mapping[str, object]
    ) -> list[Cell]:
        words = result.document.text[start:end]
        pairs = (f"{key}={str(value).replace(';', ',')}" for key, value in about.items() if value is not None)
        snippet = sentence_around(result, start, end, _AROUND)[:_LONGEST_TEXT]
        modifiers = ";".join(pairs)[:_LONGEST_MODIFIERS]
        return [result.document.id, snippet, str(start), words[:_LONGEST_TEXT], exists, time, modifiers]

    for mention in result.mentions:
        axes, concept = mention.attributes, mention.concept
        about = {"label": mention.label, "certainty": axes.certainty, "subject": axes.subject}
        about |= {"section": mention.section} if mention.section else {}
        about |= {"concept": concept.name, "match": concept.match, **concept.codes} if concept else {}
        exists = "N" if axes.time == "future" else _EXISTS.get(mention.modality, "N")
        yield row(mention.start, mention.end, exists, axes.time, about)
    for fact in result.facts:
        values = {name: slot.value for name, slot in fact.slots.items()}
        heading = {"fact": fact.type, "modality": fact.modality}
        yield row(fact.start, fact.end, _EXISTS.get(fact.modality, "N"), None, heading | values)


def _finish(spooled: IO[bytes], out: IO[bytes], context: Context) -> None:
    now = datetime.now().replace(microsecond=0)
    system = f"medrules {VERSION} {context.profile} {context.ruleset}"[:_LONGEST_TEXT]
    out.write((",".join(_COLUMNS) + "\r\n").encode())
    for number, (note, *words, exists, time, modifiers) in enumerate(map(msgspec.json.decode, spooled), 1):
        run = [system, now.date().isoformat(), now.isoformat(" ")]
        out.write(csv_rows([[number, note, 0, *words, 0, 0, *run, exists, time, modifiers]]))


FORMAT = Format(
    lambda result, _: msgspec.json.Encoder().encode_lines(_rows(result)),
    finish=_finish,
    needs_sentences=True,
    holds_fields=(),
)
