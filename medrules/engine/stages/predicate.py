"""Certainty by composition: find the predicate that governs a mention, then apply what governs that."""

from typing import TypeGuard

from medrules.dsl.clauses import Barrier, Scoped, Skip, When
from medrules.engine.compiled import ClauseSet, Hit
from medrules.engine.sentence import Sentence, Span, Verdict
from medrules.engine.tables import LabelTables

_MAX_CHAIN = 32


def read_predicates(sentence: Sentence, spans: list[Span], rules: LabelTables) -> None:
    """Give each span, all of one label, the verdict of the first cue after it.

    Words that are no cue are passed over, so each item of a list reaches the list's predicate. Working from
    the right lets an item take the next one's verdict, which keeps a long list linear.
    """
    shared: Verdict | None = None
    limit = len(sentence.tokens) - 1
    for span in reversed(spans):
        if span.predicate:
            verdict = _compose(sentence, span, span.last, rules.chain, [])
        elif (hit := _first_cue(sentence, span, rules.predicate, limit)) is None:
            verdict = shared
        else:
            verdict = _compose(sentence, span, hit.last, rules.chain, [hit]) if is_cue(hit) else None
        if verdict:
            span.verdicts["certainty"] = verdict
        shared = None if span.predicate else verdict
        limit = span.first


def _first_cue(sentence: Sentence, span: Span, clauses: ClauseSet[Scoped], limit: int) -> Hit[Scoped] | None:
    """The first cue or barrier that starts between the span and position `limit`."""
    at = span.last
    while at < limit:
        if (hit := clauses.best(sentence, at)) is None:
            at += 1
            continue
        if sentence.tracing:
            note_on_the_way(sentence, span, clauses, hit)
        if not isinstance(hit.by.clause, Skip):
            return hit
        at = hit.last
    return None


def _compose(
    sentence: Sentence, span: Span, at: int, chain: ClauseSet[Scoped], cues: list[Hit[When]]
) -> Verdict | None:
    """Follow cues and links for as long as they touch, then read the cues from the outermost in."""
    for _ in range(_MAX_CHAIN):
        if (hit := chain.best(sentence, at)) is None:
            break
        if sentence.tracing:
            note_on_the_way(sentence, span, chain, hit)
        if is_cue(hit):
            cues.append(hit)
        elif isinstance(hit.by.clause, Barrier):
            break
        at = hit.last
    if not cues:
        return None
    value = cues[-1].by.clause.value.text
    for cue in cues[-2::-1]:
        value = under(cue.by.clause, value)
    return Verdict(cues[0].by, value, [sentence.stretch(cue) for cue in cues])


def is_cue(hit: Hit[Scoped]) -> TypeGuard[Hit[When]]:
    return isinstance(hit.by.clause, When)


def under(cue: When, outer: str) -> str:
    """The value that a cue gives when the cues after it amount to `outer`."""
    if outer == "general":
        return outer
    # A cue with no reading under negation takes the finding for granted, so doubt does not reach it either.
    if not cue.negated or outer == "positive":
        return cue.value.text
    if outer == "negation":
        return cue.negated.text
    return outer if cue.value.text == "positive" else cue.value.text


def note_on_the_way(sentence: Sentence, span: Span, clauses: ClauseSet[Scoped], hit: Hit[Scoped]) -> None:
    """Trace what a hit overrode, and the hit itself unless it is a cue: those are traced once they decide."""
    if not is_cue(hit):
        sentence.note_hit(
            "barrier" if isinstance(hit.by.clause, Barrier) else hit.by.clause.keyword, hit, span
        )
    sentence.note_overridden(clauses, hit, span)
