"""Certainty by composition: find the predicate that governs a mention, then apply what governs that."""

from typing import TypeAlias

from medrules.engine.automaton import Automaton, Entry
from medrules.engine.sentence import Sentence, Span
from medrules.engine.survey import Hit

# The clause that decided, the value, and all cues that took part.
Verdict: TypeAlias = tuple[Entry, str, list[Hit]]

_MAX_CHAIN = 32


def governing(
    sentence: Sentence, spans: list[Span], cues: Automaton, chain: Automaton
) -> list[Verdict | None]:
    """The verdict of the first cue after each span, all of one label.

    Words that are no cue are passed over, so each item of a list reaches the list's predicate. Working from
    the right lets an item take the next one's verdict, which keeps a long list linear.
    """
    tokens = sentence.tokens
    verdicts: list[Verdict | None] = []
    shared: Verdict | None = None
    limit = len(tokens) - 1
    for span in reversed(spans):
        at = span.last
        verdict = None
        if span.predicate:
            verdict = _compose(sentence, span, at, chain, [])
            at = limit + 1
        while at < limit:
            if (match := cues.longest(tokens, at)) is None:
                at += 1
                continue
            reach, entry = match
            if sentence.events is not None:
                note_hit(sentence, span, cues, (at, *match))
            if entry.verb == "skip":
                at = reach
                continue
            if entry.verb == "when":
                verdict = _compose(sentence, span, reach, chain, [(at, reach, entry)])
            break
        else:
            if not span.predicate:
                verdict = shared
        verdicts.append(verdict)
        shared = None if span.predicate else verdict
        limit = span.first
    verdicts.reverse()
    return verdicts


def _compose(sentence: Sentence, span: Span, at: int, chain: Automaton, hits: list[Hit]) -> Verdict | None:
    """Follow cues and links for as long as they touch, then read the cues from the outermost in."""
    tokens = sentence.tokens
    for _ in range(_MAX_CHAIN):
        if chain.first[tokens[at]] is None or (match := chain.longest(tokens, at)) is None:
            break
        reach, entry = match
        if sentence.events is not None:
            note_hit(sentence, span, chain, (at, *match))
        if entry.verb == "stop":
            break
        if entry.verb == "when":
            hits.append((at, reach, entry))
        at = reach
    if not hits:
        return None
    value = hits[-1][2].value
    for _, _, entry in hits[-2::-1]:
        value = under(entry, value)
    return hits[0][2], value, hits


def under(cue: Entry, outer: str) -> str:
    """The value that a cue gives when the cues after it amount to `outer`."""
    if outer == "general":
        return outer
    # A cue with no reading under negation takes the finding for granted, so doubt does not reach it either.
    if not cue.negated or outer == "positive":
        return cue.value
    if outer == "negation":
        return cue.negated
    return outer if cue.value == "positive" else cue.value


def note_hit(sentence: Sentence, span: Span, cues: Automaton, hit: Hit) -> None:
    """Trace what a hit overrode, and the hit itself unless it is a cue: those are traced once they decide."""
    first, last, winner = hit
    if winner.verb != "when":
        kind = "barrier" if winner.verb == "stop" else winner.verb
        sentence.note(kind, sentence.bounds[first], sentence.bounds[last], span.label, winner, about=span)
    sentence.note_rivals(span, cues, first, winner)
