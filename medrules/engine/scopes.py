"""Cues that stand outside the predicate: beside, inside, earlier or later than a mention, or in a phrase."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter, itemgetter

from medrules.engine.automaton import Automaton
from medrules.engine.predicate import note_hit
from medrules.engine.sentence import Phrase, Sentence, Span
from medrules.engine.survey import Hit
from medrules.engine.tables import LabelTables, Scope

Chunker = Callable[[Sentence], list[Phrase]]
# For each span, the clause that decides it in one scope.
_Found = Iterator[Hit | None]

_first = itemgetter(0)
_last = itemgetter(1)


def scoped_cues(
    sentence: Sentence, spans: list[Span], own: LabelTables, chunk: Chunker
) -> list[tuple[str, list[Hit | None]]]:
    """For each axis and scope that has a cue in the sentence: the axis, and each span's cue."""
    tokens = sentence.tokens
    live = []
    for table, found_anywhere in sentence.survey.items():
        if type(table) is Scope and table.label == own.label:
            for first, last, entry in found_anywhere:
                if _may_reach(table.name, first, last, spans, own) and entry.allows(tokens, first, last):
                    live.append(table)
                    break
    if len(live) > 1:
        # A mention lists its rules in this order.
        live.sort(key=lambda table: table.axis if table.name == "next" else "")
    results = []
    for table in live:
        axis, scope, cues = table.axis, table.name, table.cues
        if scope in ("phrase", "head"):
            found = _in_phrases(sentence, spans, cues, chunk(sentence), scope)
        elif scope in ("earlier", "later"):
            found = _nearest(sentence, spans, cues, scope)
        else:
            found = _touching(sentence, spans, cues, scope)
        hits = list(found)
        if sentence.events is not None:
            for span, hit in zip(spans, hits, strict=True):
                if hit:
                    note_hit(sentence, span, cues, hit)
        results.append((axis, [hit if hit and hit[2].verb == "when" else None for hit in hits]))
    return results


def _may_reach(scope: str, first: int, last: int, spans: list[Span], own: LabelTables) -> bool:
    """Whether a cue at `tokens[first:last]` stands where it could bear on one of the spans."""
    if scope == "next":
        return first in own.patterns.mention_ends.positions
    if scope == "previous":
        return last in own.patterns.mention_starts.positions
    if scope == "earlier":
        return last <= spans[-1].first
    return scope != "later" or first >= spans[0].last


def _touching(sentence: Sentence, spans: list[Span], cues: Automaton, scope: str) -> _Found:
    tokens = sentence.tokens
    if scope == "next":
        for span in spans:
            match = cues.longest(tokens, span.last)
            yield (span.last, *match) if match else None
        return
    hits = [(at, *match) for at in cues.starts(tokens) for match in cues.matches(tokens, at)]
    ending = {hit[1]: hit for hit in reversed(hits)}
    for span in spans:
        if scope == "previous":
            yield ending.get(span.first)
        else:
            within = hits[
                bisect_left(hits, span.first, key=_first) : bisect_left(hits, span.last, key=_first)
            ]
            yield next((hit for hit in within if hit[1] <= span.last), None)


def _nearest(sentence: Sentence, spans: list[Span], cues: Automaton, scope: str) -> _Found:
    """Read the sentence's cues from the left, outside the mentions; the nearest on the right side decides."""
    tokens = sentence.tokens
    mentioned = bytearray(len(tokens))
    for span in spans:
        mentioned[span.first : span.last] = b"\1" * (span.last - span.first)
    hits: list[Hit] = []
    read = 0
    for at in cues.starts(tokens):
        if at >= read and not mentioned[at] and (match := cues.longest(tokens, at)):
            read, entry = match
            if entry.verb != "skip":
                hits.append((at, read, entry))
            elif sentence.events is not None:
                sentence.note("skip", sentence.bounds[at], sentence.bounds[read], spans[0].label, entry)
    for span in spans:
        if scope == "earlier":
            index = bisect_right(hits, span.first, key=_last) - 1
        else:
            index = bisect_left(hits, span.last, key=_first)
        yield hits[index] if 0 <= index < len(hits) else None


def _in_phrases(
    sentence: Sentence, spans: list[Span], cues: Automaton, phrases: list[Phrase], scope: str
) -> _Found:
    """Within a phrase the first clause written decides, wherever its words stand."""
    tokens = sentence.tokens
    hits = [(at, *match) for at in cues.starts(tokens) for match in cues.matches(tokens, at)]

    def best(first: int, last: int) -> Hit | None:
        within = hits[bisect_left(hits, first, key=_first) : bisect_left(hits, last, key=_first)]
        return min(within, key=lambda hit: hit[2].order, default=None)

    onward: list[Hit | None] = [None] * (len(phrases) + 1)
    if scope == "head":
        for index in reversed(range(len(phrases))):
            onward[index] = best(phrases[index].first, phrases[index].last) or onward[index + 1]
    for span in spans:
        phrase = phrases[bisect_left(phrases, span.last, key=attrgetter("last"))]
        yield best(span.last, phrase.last) if scope == "phrase" else onward[phrase.head]
