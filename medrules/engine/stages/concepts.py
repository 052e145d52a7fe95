"""From a mention to its concept: the whole span if a lexicon has it, else its core."""

from typing import TypeAlias

from medrules.dsl.clauses import Strip
from medrules.engine.compiled import ClauseSet, Hit
from medrules.engine.matching.automaton import MAX_TOKENS
from medrules.engine.sentence import Sentence, Span
from medrules.engine.tables import Tables

# For each position that stripping can reach, the steps that lead there, the last first.
_Cuts: TypeAlias = dict[int, list[Hit[Strip]]]


def find_concepts(sentence: Sentence, tables: Tables) -> None:
    for span in sentence.spans:
        key = span.key or sentence.text[span.start : span.end]
        span.concept = tables.terms.concept(key, span.label, "exact")
        if span.concept is None and 1 < span.last - span.first <= MAX_TOKENS:
            _find_core(sentence, span, tables)
        elif span.concept and sentence.tracing:
            at = tables.terms.location(key)
            sentence.passage.note(
                "concept", span.start, span.end, span.label, at=at, detail="exact", about=span
            )


def _find_core(sentence: Sentence, span: Span, tables: Tables) -> None:
    """The longest term that is left after `strip` clauses, and only those, have taken words off the ends."""
    strip, terms, bounds = tables.labels[span.label].strip, tables.terms, sentence.bounds
    if not (strip.left or strip.right):
        return
    lefts = _cuts(sentence, span.first, span, strip.left)
    rights = _cuts(sentence, span.last, span, strip.right)
    best = None
    length = 0
    for first in lefts:
        for last in rights:
            start, end = max(bounds[first], span.start), min(bounds[last], span.end)
            if end - start <= length:
                continue
            key = sentence.text[start:end]
            if key not in terms and (base := sentence.tokens[last - 1].base):
                key = sentence.text[start : bounds[last - 1]] + base
            if concept := terms.concept(key, span.label, "core"):
                span.concept, best, length = concept, (key, first, last), end - start
    if best is None:
        return
    key, first, last = best
    for step in lefts[first] + rights[last]:
        span.credit(step.by.name)
        if sentence.tracing:
            sentence.note_hit("strip", step, span)
    if sentence.tracing:
        at = terms.location(key)
        sentence.passage.note(
            "concept", bounds[first], bounds[last], span.label, at=at, detail="core", about=span
        )


def _cuts(sentence: Sentence, edge: int, span: Span, strip: ClauseSet[Strip] | None) -> _Cuts:
    cuts: _Cuts = {edge: []}
    pending = [edge]
    while strip and pending:
        at = pending.pop()
        for hit in strip.hits(sentence, at):
            reach = hit.first if strip.backward else hit.last
            if span.first < reach < span.last and reach not in cuts:
                cuts[reach] = [hit, *cuts[at]]
                pending.append(reach)
    return cuts
