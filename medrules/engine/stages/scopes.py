"""Cues that stand outside the predicate: beside, inside, earlier or later than a mention, or in a phrase."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from operator import attrgetter

from medrules.dsl.clauses import Scoped, Skip, When
from medrules.engine.compiled import Compiled, Hit
from medrules.engine.sentence import Phrase, Sentence, Span
from medrules.engine.stages.phrases import Chunker
from medrules.engine.stages.predicate import is_cue, note_on_the_way
from medrules.engine.tables import Scope

# For each span, the clause that decides it in one scope.
_Deciding = Iterator[Hit[Scoped] | None]

_first = attrgetter("first")
_last = attrgetter("last")


def scoped_cues(
    sentence: Sentence, spans: list[Span], scopes: Mapping[Compiled[When], Scope], chunk: Chunker
) -> Iterator[tuple[Span, Hit[When]]]:
    """Each span with the cue that reaches it, for each of the scopes. They are given by their cues."""
    for scope in _live_scopes(sentence, spans, scopes):
        if scope.name in ("phrase", "head"):
            deciding = _in_phrases(sentence, spans, scope, chunk(sentence))
        elif scope.name in ("earlier", "later"):
            deciding = _nearest(sentence, spans, scope)
        else:
            deciding = _touching(sentence, spans, scope)
        for span, hit in zip(spans, deciding, strict=True):
            if hit and sentence.tracing:
                note_on_the_way(sentence, span, scope.clauses, hit)
            if hit and is_cue(hit):
                yield span, hit


def _live_scopes(
    sentence: Sentence, spans: list[Span], scopes: Mapping[Compiled[When], Scope]
) -> list[Scope]:
    """The scopes that have a cue where it could bear on a span. A mention lists its rules in their order."""
    live: list[Scope] = []
    for hit in sentence.scan[When]:
        scope = scopes.get(hit.by)
        reaches = scope and scope not in live and _may_reach(scope.name, hit, sentence, spans)
        if scope and reaches and hit.by.allows(sentence, hit.first, hit.last):
            live.append(scope)
    if len(live) > 1 and (sentence.tracing or any(scope.axis != live[0].axis for scope in live)):
        live.sort(
            key=lambda scope: (scope.axis if scope.name == "next" else "", _first_words(sentence, scope))
        )
    return live


def _first_words(sentence: Sentence, scope: Scope) -> tuple[int, int, int]:
    """Where the words of one of the scope's cues first stand, whatever their contexts."""
    return next(
        (at, last, -cue.order)
        for at in range(len(sentence.tokens) - 1)
        for last, members in reversed(scope.clauses.automaton.walk(sentence.tokens, at))
        for cue in reversed(members)
        if isinstance(cue.clause, When)
    )


def _may_reach(scope: str, hit: Hit[When], sentence: Sentence, spans: list[Span]) -> bool:
    if scope == "next":
        return hit.first in sentence.mention_ends
    if scope == "previous":
        return hit.last in sentence.mention_starts
    if scope == "earlier":
        return hit.last <= spans[-1].first
    return scope != "later" or hit.first >= spans[0].last


def _touching(sentence: Sentence, spans: list[Span], scope: Scope) -> _Deciding:
    if scope.name == "next":
        yield from (scope.clauses.best(sentence, span.last) for span in spans)
        return
    hits = scope.clauses.all_hits(sentence)
    ending = {hit.last: hit for hit in reversed(hits)}
    for span in spans:
        if scope.name == "previous":
            yield ending.get(span.first)
        else:
            yield next(
                (hit for hit in _starting_in(hits, span.first, span.last) if hit.last <= span.last), None
            )


def _nearest(sentence: Sentence, spans: list[Span], scope: Scope) -> _Deciding:
    """Read the sentence's cues from the left, outside the mentions; the nearest on the right side decides."""
    mentioned = bytearray(len(sentence.tokens))
    for span in spans:
        mentioned[span.first : span.last] = b"\1" * (span.last - span.first)
    hits: list[Hit[Scoped]] = []
    read = 0
    for at in scope.clauses.automaton.starts(sentence.tokens):
        if at >= read and not mentioned[at] and (hit := scope.clauses.best(sentence, at)):
            read = hit.last
            if not isinstance(hit.by.clause, Skip):
                hits.append(hit)
            elif sentence.tracing:
                sentence.passage.note(
                    "skip", sentence.bounds[at], sentence.bounds[read], spans[0].label, hit.by
                )
    for span in spans:
        if scope.name == "earlier":
            index = bisect_right(hits, span.first, key=_last) - 1
        else:
            index = bisect_left(hits, span.last, key=_first)
        yield hits[index] if 0 <= index < len(hits) else None


def _in_phrases(sentence: Sentence, spans: list[Span], scope: Scope, phrases: list[Phrase]) -> _Deciding:
    """Within a phrase the first clause written decides, wherever its words stand."""
    hits = scope.clauses.all_hits(sentence)

    def best(first: int, last: int) -> Hit[Scoped] | None:
        return min(_starting_in(hits, first, last), key=lambda hit: hit.by.order, default=None)

    onward: list[Hit[Scoped] | None] = [None] * (len(phrases) + 1)
    if scope.name == "head":
        for index in reversed(range(len(phrases))):
            onward[index] = best(phrases[index].first, phrases[index].last) or onward[index + 1]
    for span in spans:
        phrase = phrases[bisect_left(phrases, span.last, key=_last)]
        yield best(span.last, phrase.last) if scope.name == "phrase" else onward[phrase.head]


def _starting_in(hits: list[Hit[Scoped]], first: int, last: int) -> list[Hit[Scoped]]:
    return hits[bisect_left(hits, first, key=_first) : bisect_left(hits, last, key=_first)]
