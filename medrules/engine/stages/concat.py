"""Growing mentions into compound terms."""

from medrules.dsl.clauses import Absorb, Clause, Join, Side, Sided, StopJoining
from medrules.engine.compiled import ClauseSet, Compiled, Hit
from medrules.engine.sentence import Sentence, Span
from medrules.engine.tables import Tables


def concatenate(sentence: Sentence, spans: list[Span], tables: Tables) -> list[Span]:
    """Label by label, grow each span leftwards and then rightwards. `join` never enters another mention."""
    for rules in tables.labels.values() if spans else ():
        if not rules.grows:
            continue
        done: list[Span] = []
        pending = spans[::-1]
        while pending:
            span = pending.pop()
            if span.label == rules.label:
                while _absorb(sentence, span, done, rules.absorb.left, "left") or _join_left(
                    sentence, span, done, rules.join.left
                ):
                    pass
                while _absorb(sentence, span, pending, rules.absorb.right, "right") or _join_right(
                    sentence, span, pending, rules.join.right
                ):
                    pass
            done.append(span)
        spans = done
    return spans


# In each step, `beside` holds the mentions on that side, the nearest last.


def _absorb(
    sentence: Sentence, span: Span, beside: list[Span], absorb: ClauseSet[Absorb] | None, side: Side
) -> bool:
    if not (absorb and beside):
        return False
    neighbour = beside[-1]
    left, right = (neighbour, span) if side == "left" else (span, neighbour)
    first, last = left.last, max(right.first, left.last)
    for clause in absorb.automaton.spanning(sentence.tokens, first, last):
        if clause.clause.label.text == neighbour.label and clause.allows(sentence, first, last):
            beside.pop()
            for rule in neighbour.rules:
                span.credit(rule)
            if side == "left":
                _extend(sentence, span, neighbour.start, neighbour.first, clause, side)
            else:
                _extend(sentence, span, neighbour.end, neighbour.last, clause, side)
                span.predicate = neighbour.predicate
                span.type = neighbour.type or span.type
            return True
    return False


def _join_left(sentence: Sentence, span: Span, beside: list[Span], join: ClauseSet[Sided] | None) -> bool:
    # A mention that ends inside a token is offered the rest of that token first.
    at = span.first + (sentence.bounds[span.first] < span.start)
    hit = join and _joining(sentence, span, join, at, at - (beside[-1].last if beside else 1), "left")
    if not hit:
        return False
    start, first = sentence.bounds[hit.first], hit.first
    while beside and beside[-1].end > start:
        start, first = min((start, first), (beside[-1].start, beside.pop().first))
    _extend(sentence, span, start, first, hit.by, "left")
    return True


def _join_right(sentence: Sentence, span: Span, beside: list[Span], join: ClauseSet[Sided] | None) -> bool:
    at = span.last - (sentence.bounds[span.last] > span.end)
    room = (beside[-1].first if beside else len(sentence.tokens) - 2) - at
    hit = join and _joining(sentence, span, join, at, room, "right")
    if not hit:
        return False
    end, last = sentence.bounds[hit.last], hit.last
    while beside and beside[-1].start < end:
        end, last = max((end, last), (beside[-1].end, beside.pop().last))
    span.predicate = bool(sentence.tokens[last - 1].base)
    _extend(sentence, span, end, last, hit.by, "right")
    return True


def _joining(
    sentence: Sentence, span: Span, join: ClauseSet[Sided], at: int, room: int, side: Side
) -> Hit[Sided] | None:
    """The `join` or `take` that wins from position `at`. A `join` may be `room` tokens long."""
    hit = join.best(sentence, at)
    if hit and not _fits(hit, room):
        hit = next((other for other in join.hits(sentence, at) if _fits(other, room)), None)
    if hit is None or not 0 < (hit.first if side == "left" else hit.last) < len(sentence.tokens) - 1:
        return None
    stops = isinstance(hit.by.clause, StopJoining)
    if sentence.tracing:
        sentence.note_overridden(join, hit, span)
        if stops:
            sentence.note_hit("stop", hit, span, side)
    return None if stops else hit


def _fits(hit: Hit[Sided], room: int) -> bool:
    return hit.last - hit.first <= room or not isinstance(hit.by.clause, Join)


def _extend(
    sentence: Sentence, span: Span, edge: int, position: int, by: Compiled[Clause], side: Side
) -> None:
    if sentence.tracing:
        added = (edge, span.start) if side == "left" else (span.end, edge)
        sentence.passage.note(by.clause.keyword, *added, span.label, by, detail=side, about=span)
    if side == "left":
        span.start, span.first = edge, position
    else:
        span.end, span.last = edge, position
    span.key = ""
    span.credit(by.name)
