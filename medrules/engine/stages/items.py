"""The items of a sentence, and its asides. For certainty, each is read as a sentence of its own."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from medrules.dsl.clauses import Aside, Clause, Item
from medrules.engine.compiled import Hit
from medrules.engine.scanner import leftmost, winners
from medrules.engine.sentence import Sentence, Span
from medrules.engine.tables import Tables
from medrules.text.tokens import END, GUARD, START

_first = attrgetter("first")


class Part(NamedTuple):
    """An item or an aside. Its `spans` share their verdicts with those of the whole sentence.

    The mentions in an aside that says nothing of them have the certainty of its `anchor`, the word before it.
    """

    sentence: Sentence
    spans: list[Span]
    anchor: Span | None = None


def items_of(sentence: Sentence, spans: list[Span], tables: Tables) -> list[Part]:
    """The parts that hold a mention, asides last; none if the sentence is all one."""
    if Item not in sentence.scan and Aside not in sentence.scan:
        return []
    asides = leftmost(_between_mentions(sentence, Aside, spans, tables))
    hidden = {at for aside in asides for at in range(aside.first, aside.last)}
    starts = [
        hit
        for hit in _between_mentions(sentence, Item, spans, tables)
        if hit.first > 1 and hit.first not in hidden
    ]
    if not (asides or starts):
        return []
    if sentence.tracing:
        for hit in (*asides, *starts):
            sentence.note_hit(hit.by.clause.keyword, hit)

    outside = [span for span in spans if span.first not in hidden]
    anchors = {span.last: span for span in outside}
    # Plain words that anchor an aside. They are read apart, since they are no mentions.
    words = []
    inner = []
    for aside in asides:
        if inside := _within(spans, aside.first, aside.last):
            before = aside.first - 1
            if aside.first not in anchors and before and before not in hidden:
                words.append(
                    sentence.span(sentence.bounds[before], sentence.bounds[aside.first], inside[0].label, "")
                )
                anchors[aside.first] = words[-1]
            part = _part(sentence, range(aside.first + 1, aside.last - 1), inside, tables)
            inner.append(part._replace(anchor=anchors.get(aside.first)))
    edges = [1, *map(_first, starts), len(sentence.tokens) - 2]
    items = [
        _part(sentence, [at for at in range(first, last) if at not in hidden], inside, tables)
        for first, last in pairwise(edges)
        for inside in (_within(outside, first, last), _within(words, first, last))
        if inside
    ]
    return items + inner


def _between_mentions(
    sentence: Sentence, kind: type[Clause], spans: list[Span], tables: Tables
) -> list[Hit[Clause]]:
    """The winning hits, from left to right, that neither start nor end inside a mention."""
    if kind not in sentence.scan or not (hits := winners(sentence, sentence.scan[kind])):
        return []
    inside = {at for span in spans for at in range(span.first + 1, span.last)}
    return [hit for hit in hits if hit.first not in inside and (kind is Item or hit.last not in inside)]


def _within(spans: list[Span], first: int, last: int) -> list[Span]:
    return spans[bisect_left(spans, first, key=_first) : bisect_left(spans, last, key=_first)]


def _part(sentence: Sentence, kept: Sequence[int], spans: list[Span], tables: Tables) -> Part:
    """The sentence with only the tokens at the `kept` indexes. Offsets stay those of the whole."""
    kept = kept or range(spans[0].first, spans[-1].last)
    tokens = [START, *(sentence.tokens[at] for at in kept), END, GUARD]
    end = sentence.bounds[kept[-1] + 1]
    bounds = [sentence.bounds[kept[0]], *(sentence.bounds[at] for at in kept), end, end, end]
    scan = tables.certainty_scanner.scan(tokens, sentence.passage.absent)
    part = replace(sentence, tokens=tokens, bounds=bounds, scan=scan, phrases=None)
    moved = [
        replace(span, first=bisect_left(kept, span.first) + 1, last=bisect_left(kept, span.last) + 1)
        for span in spans
    ]
    part.mark_mentions(moved)
    return Part(part, moved)
