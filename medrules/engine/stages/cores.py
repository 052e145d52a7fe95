"""The concept of a mention where the rules only `strip`: the whole span, else what whole tokens leave.

Composing cuts words by characters and so codes more, which must not change the results of such rules.
"""

from typing import TypeAlias

from medrules.dsl.clauses import Strip
from medrules.engine.compiled import ClauseSet, Hit
from medrules.engine.matching.automaton import MAX_TOKENS
from medrules.engine.sentence import Sentence, Span
from medrules.engine.tables import Tables

# For each position that stripping can reach, the steps that lead there, the last first.
_Cuts: TypeAlias = dict[int, list[Hit[Strip]]]


def find_core(sentence: Sentence, span: Span, tables: Tables) -> None:
    """The longest term that is left after `strip` clauses have taken words off the ends, if they must."""
    terms, bounds = tables.terms, sentence.bounds
    key = span.key or sentence.text[span.start : span.end]
    span.concept = terms.concept(key, span.label, "exact")
    if span.concept and sentence.tracing:
        at = terms.location(key)
        sentence.passage.note("concept", span.start, span.end, span.label, at=at, detail="exact", about=span)
    if span.concept or not 1 < span.last - span.first <= MAX_TOKENS:
        return
    left, right = tables.labels[span.label].coder.rules.ends
    lefts = _cuts(sentence, span.first, span, left)
    rights = _cuts(sentence, span.last, span, right)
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
