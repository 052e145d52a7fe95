"""Growing mentions into compound terms."""

from medrules.engine.automaton import Automaton, Entry
from medrules.engine.sentence import Sentence, Span
from medrules.engine.tables import LabelTables
from medrules.text.tokens import Token


def concatenate(sentence: Sentence, spans: list[Span], own: LabelTables) -> list[Span]:
    """Grow each span of one label, leftwards and then rightwards. `join` never enters another mention."""
    tokens, bounds = sentence.tokens, sentence.bounds
    join_left, join_right = own.join.left, own.join.right
    absorb_left, absorb_right = own.absorb.left, own.absorb.right
    done: list[Span] = []
    pending = spans[::-1]
    while pending:
        span = pending.pop()
        if span.label == own.label:
            # Most mentions have nothing beside them that could be joined, which one look-up shows.
            more = (
                bounds[span.first] < span.start
                or (join_left and join_left.first[tokens[span.first - 1]] is not None)
                or (absorb_left and done and _bridges(absorb_left, tokens, done[-1], span))
            )
            while more:
                more = _grow(sentence, span, done, join_left, absorb_left, "left")
            more = (
                bounds[span.last] > span.end
                or (join_right and join_right.first[tokens[span.last]] is not None)
                or (absorb_right and pending and _bridges(absorb_right, tokens, span, pending[-1]))
            )
            while more:
                more = _grow(sentence, span, pending, join_right, absorb_right, "right")
        done.append(span)
    return done


def _bridges(absorb: Automaton, tokens: list[Token], left: Span, right: Span) -> bool:
    return right.first <= left.last or absorb.first[tokens[left.last]] is not None


def _grow(
    sentence: Sentence,
    span: Span,
    beside: list[Span],
    join: Automaton | None,
    absorb: Automaton | None,
    side: str,
) -> bool:
    """One step. `beside` holds the mentions on that side, the nearest last."""
    neighbour = beside[-1] if beside else None
    if absorb and neighbour and (entry := _absorbing(sentence, span, neighbour, absorb)):
        beside.pop()
        for rule in neighbour.rules:
            span.credit(rule)
        if side == "left":
            _extend(sentence, span, neighbour.start, neighbour.first, entry, side)
        else:
            _extend(sentence, span, neighbour.end, neighbour.last, entry, side)
            span.predicate = neighbour.predicate
            span.type = neighbour.type or span.type
        return True
    if join is None:
        return False

    # A mention that ends inside a token is offered the rest of that token first.
    bounds = sentence.bounds
    if side == "left":
        at = span.first + (bounds[span.first] < span.start)
        room = at - (neighbour.last if neighbour else 1)
    else:
        at = span.last - (bounds[span.last] > span.end)
        room = (neighbour.first if neighbour else len(bounds) - 3) - at
    match = join.longest(sentence.tokens, at)
    if match and abs(match[0] - at) > room and match[1].verb == "join":
        matches = join.matches(sentence.tokens, at)
        match = next((it for it in matches if abs(it[0] - at) <= room or it[1].verb != "join"), None)
    if match is None or not 0 < match[0] < len(bounds) - 2:
        return False
    reach, entry = match
    if sentence.events is not None:
        sentence.note_rivals(span, join, at, entry)
    if entry.verb == "stop":
        if sentence.events is not None:
            start, end = sorted((bounds[at], bounds[reach]))
            sentence.note("stop", start, end, span.label, entry, detail=side, about=span)
        return False
    edge = bounds[reach]
    if side == "left":
        while beside and beside[-1].end > edge:
            edge, reach = min((edge, reach), (beside[-1].start, beside.pop().first))
    else:
        while beside and beside[-1].start < edge:
            edge, reach = max((edge, reach), (beside[-1].end, beside.pop().last))
        span.predicate = bool(sentence.tokens[reach - 1].base)
    _extend(sentence, span, edge, reach, entry, side)
    return True


def _absorbing(sentence: Sentence, span: Span, neighbour: Span, absorb: Automaton) -> Entry | None:
    left, right = (neighbour, span) if neighbour.start < span.start else (span, neighbour)
    first, last = left.last, max(right.first, left.last)
    for entry in absorb.spanning(sentence.tokens, first, last):
        if entry.value == neighbour.label and entry.allows(sentence.tokens, first, last):
            return entry
    return None


def _extend(sentence: Sentence, span: Span, edge: int, position: int, entry: Entry, side: str) -> None:
    if sentence.events is not None:
        added = (edge, span.start) if side == "left" else (span.end, edge)
        sentence.note(entry.verb, *added, span.label, entry, detail=side, about=span)
    if side == "left":
        span.start, span.first = edge, position
    else:
        span.end, span.last = edge, position
    span.key = ""
    span.credit(entry.name)
