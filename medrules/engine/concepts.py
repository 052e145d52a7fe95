"""From a mention to its concept: the whole span if a lexicon has it, else its core."""

from medrules.engine.automaton import MAX_TOKENS, Automaton, Entry
from medrules.engine.sentence import Sentence, Span
from medrules.engine.tables import LabelTables
from medrules.engine.terms import Terms
from medrules.model.results import ConceptMatch

# For each position that stripping can reach: the position before the last step, and its clause.
_Cuts = dict[int, tuple[int, Entry] | None]


def resolve(sentence: Sentence, span: Span, own: LabelTables, terms: Terms) -> ConceptMatch | None:
    key = span.key or sentence.text[span.start : span.end]
    concept = terms.concept(key, span.label, "exact")
    if concept is None and 1 < span.last - span.first <= MAX_TOKENS and (own.strip.left or own.strip.right):
        return _core(sentence, span, own, terms)
    if concept and sentence.events is not None:
        sentence.note(
            "concept", span.start, span.end, span.label, at=terms.location(key), detail="exact", about=span
        )
    return concept


def _core(sentence: Sentence, span: Span, own: LabelTables, terms: Terms) -> ConceptMatch | None:
    """The longest term that is left after `strip` clauses, and only those, have taken words off the ends."""
    lefts = _cuts(sentence, span.first, span, own.strip.left)
    rights = _cuts(sentence, span.last, span, own.strip.right)
    if len(lefts) == len(rights) == 1 and not span.key and not sentence.tokens[span.last - 1].base:
        return None
    bounds = sentence.bounds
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
                best, length = (concept, key, first, last), end - start
    if best is None:
        return None
    concept, key, first, last = best
    for cuts, at in ((lefts, first), (rights, last)):
        while step := cuts[at]:
            span.credit(step[1].name)
            if sentence.events is not None:
                start, end = sorted((bounds[at], bounds[step[0]]))
                sentence.note("strip", start, end, span.label, step[1], about=span)
            at = step[0]
    if sentence.events is not None:
        sentence.note(
            "concept",
            bounds[first],
            bounds[last],
            span.label,
            at=terms.location(key),
            detail="core",
            about=span,
        )
    return concept


def _cuts(sentence: Sentence, edge: int, span: Span, strip: Automaton | None) -> _Cuts:
    cuts: _Cuts = {edge: None}
    if strip is None or strip.first[sentence.tokens[edge - strip.backward]] is None:
        return cuts
    pending = [edge]
    while pending:
        at = pending.pop()
        for reach, entry in strip.matches(sentence.tokens, at):
            if span.first < reach < span.last and reach not in cuts:
                cuts[reach] = at, entry
                pending.append(reach)
    return cuts
