"""The built-in chunker: phrases (bunsetsu) and their heads, from `phrase` rules."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from medrules.dsl.clauses import Attach, Begin
from medrules.engine.compiled import Compiled
from medrules.engine.sentence import Phrase, Sentence
from medrules.engine.stages.ginza import ginza_chunker
from medrules.engine.tables import Tables

Chunker: TypeAlias = Callable[[Sentence], list[Phrase]]


def chunker(tables: Tables, kind: str | None) -> Chunker:
    """Phrases are made only when a rule asks, and then once for the sentence."""
    built_in = partial(_chunk, tables=tables)
    make = ginza_chunker(built_in) if kind == "ginza" else built_in

    def chunk(sentence: Sentence) -> list[Phrase]:
        if sentence.phrases is None:
            sentence.phrases = make(sentence)
        return sentence.phrases

    return chunk


def _chunk(sentence: Sentence, tables: Tables) -> list[Phrase]:
    phrases = divide(sentence, tables)
    _attach(sentence, phrases, tables)
    return phrases


def divide(sentence: Sentence, tables: Tables) -> list[Phrase]:
    """Phrases with no heads. A token that no `begin` clause matches stays in the phrase before it."""
    end = len(sentence.tokens) - 2
    phrases: list[Phrase] = []
    at = 1
    while at < end:
        hit = tables.phrase_edges.best(sentence, at)
        reach = min(hit.last, end) if hit else at + 1
        if not phrases or (hit and isinstance(hit.by.clause, Begin)):
            phrases.append(Phrase(at, reach))
        phrases[-1].last = reach
        if hit and sentence.tracing:
            place = sentence.bounds[at], sentence.bounds[reach]
            sentence.passage.note("phrase", *place, "", hit.by, detail=hit.by.clause.keyword)
        at = reach
    return phrases


def _attach(sentence: Sentence, phrases: list[Phrase], tables: Tables) -> None:
    """A phrase depends on the nearest later one that its `attach` clause asks for, else on the next."""
    nearest: dict[Compiled[Attach], int] = {}
    for index in reversed(range(len(phrases))):
        phrase = phrases[index]
        if index + 1 < len(phrases):
            hits = tables.attachments.hits(sentence, phrase.last)
            attach = next((hit.by for hit in hits if hit.first >= phrase.first and hit.by in nearest), None)
            phrase.head = nearest[attach] if attach else index + 1
            if attach and sentence.tracing:
                place = sentence.bounds[phrase.first], sentence.bounds[phrase.last]
                sentence.passage.note("phrase", *place, "", attach, detail="attach")
        for at in range(phrase.first, phrase.last):
            for _, attachments in tables.targets.walk(sentence.tokens, at):
                nearest |= {attach: index for attach in attachments if attach not in sentence.switched_off}
