"""The matches of a clause that are within reach of a fact's anchor."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from functools import cached_property
from typing import Any

from medrules.dsl.clauses import Item
from medrules.dsl.fact_clauses import Reaching
from medrules.engine.compiled import Compiled, Hit
from medrules.engine.facts.rules import FactClause
from medrules.engine.matching.automaton import MAX_TOKENS
from medrules.engine.scanner import Scanner
from medrules.engine.sentence import Sentence


class Reach:
    """`marked` is `plain` with its mentions marked. Nothing looks further than `MAX_TOKENS`."""

    def __init__(self, plain: Sentence, marked: Sentence, layout: Scanner) -> None:
        self._layout = layout
        self._plain = plain
        self._marked = marked
        self.hits: dict[Compiled[Any], list[Hit[Any]]] = {}
        for hit in marked.scan.get(Reaching, ()):
            self.hits.setdefault(hit.by, []).append(hit)
        self._sorted: set[Compiled[Any]] = set()

    @cached_property
    def _item_starts(self) -> list[int]:
        plain = self._plain
        plain.mark_mentions(plain.spans)
        return [hit.first for hit in self._layout.winners_within(plain, plain.scan.get(Item, []))]

    def around(self, clause: FactClause[Any], first: int, last: int) -> Iterator[Hit[Any]]:
        """The matches in the clause's scope of `tokens[first:last]`: disjoint, and the nearest first."""
        scope = clause.clause.scope.text
        hits = self.hits[clause]
        backward = scope in ("earlier", "previous")
        edge = _backward if backward else _forward
        if clause not in self._sorted:
            self._sorted.add(clause)
            hits.sort(key=edge)
        outside = backward or scope in ("later", "next")
        origin = -first if backward else last if outside else first
        furthest = origin + MAX_TOKENS if scope in ("earlier", "later") else origin if outside else last - 1
        low = bisect_left(hits, (origin, -len(self._marked.tokens)), key=edge)
        reached: Container[int] | None = None
        for hit in hits[low : bisect_left(hits, (furthest + 1, -len(self._marked.tokens)), lo=low, key=edge)]:
            near = edge(hit)[0]
            if near < origin or (not outside and hit.last > last):
                continue
            if scope in ("earlier", "later") and near != (-first if backward else last):
                reached = reached or self._reached(clause, first if backward else last)
                if abs(near) not in reached:
                    continue
            if clause.allows(self._marked, hit.first, hit.last):
                origin = near + hit.last - hit.first
                yield hit

    def _reached(self, clause: FactClause[Any], at: int) -> Container[int]:
        """With no gap written, a clause reaches to the edges of the item."""
        if clause.gap:
            return {at, *(end for end, _ in clause.gap.walk(self._marked.tokens, at))}
        starts = self._item_starts
        if clause.clause.scope.text == "earlier":
            index = bisect_right(starts, at)
            return range(starts[index - 1] if index else 0, at + 1)
        index = bisect_left(starts, at)
        return range(at, (starts[index] if index < len(starts) else len(self._marked.tokens)) + 1)


def _forward(hit: Hit[Any]) -> tuple[int, int]:
    """The nearest first, and of those the longest."""
    return hit.first, hit.first - hit.last


def _backward(hit: Hit[Any]) -> tuple[int, int]:
    return -hit.last, hit.first - hit.last
