"""Abbreviations that a note defines for itself: after 皮膚筋炎（DM）, DM is not diabetes."""

import re

from medrules.dsl.clauses import Define
from medrules.engine.scanner import leftmost, winners
from medrules.engine.sentence import Passage, Sense, Sentence
from medrules.engine.tables import Tables
from medrules.text.edges import occurrences

_LATIN_WORD = re.compile("[0-9a-zA-Z]+(?:[－／][0-9a-zA-Z]+)*")
_MOST_SENSES = 100


def find_senses(sentence: Sentence, tables: Tables) -> list[Sense]:
    """The last Latin word that a `define` clause matches stands for the mention before it, if any."""
    sentence.mark_mentions(sentence.spans)
    ending = {span.last: span for span in sentence.spans}
    senses = []
    for hit in leftmost(winners(sentence, sentence.scan[Define])):
        words = _LATIN_WORD.findall(sentence.text, sentence.bounds[hit.first], sentence.bounds[hit.last])
        if not words:
            continue
        span, name = ending.get(hit.first), ""
        if span:
            name = (
                tables.normaliser.key(span.concept.name)
                if span.concept
                else sentence.text[span.start : span.end]
            )
            usual = tables.terms.concept(words[-1], span.label, "exact")
            if usual and tables.normaliser.key(usual.name) in name:
                continue
        senses.append(Sense(words[-1], name, span.label if span else "", hit.by))
        if sentence.tracing:
            sentence.note_hit("define", hit, detail=name)
    return senses


def apply_senses(document: list[Passage]) -> None:
    """Give each passage the senses that hold in it: from their definition to the end of the note."""
    defined: dict[str, Sense] = {}
    for passage in document:
        for sense in passage.reading.senses:
            if len(defined) < _MOST_SENSES:
                defined[sense.abbreviation] = sense
        if defined:
            text = passage.text
            passage.senses = [
                sense for word, sense in defined.items() if word in text and occurrences(word, text)
            ]
