"""The matches of a clause that are within reach of a fact's anchor."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import cached_property
from typing import Any

from medrules.dsl.clauses import Item
from medrules.dsl.fact_clauses import Reaching
from medrules.engine.compiled import Compiled, Hit
from medrules.engine.facts.rules import FactClause
from medrules.engine.matching.automaton import MAX_TOKENS
from medrules.engine.scanner import Scan, Scanner, winners
from medrules.engine.sentence import Sentence


class Reach:
    """`marked` is `plain` with its mentions marked. Nothing looks further than `MAX_TOKENS`."""

    def __init__(self, plain: Sentence, marked: Sentence) -> None:
        self._plain = plain
        self._marked = marked
        # By clause, and by the edge that faces an anchor.
        self.hits: dict[Compiled[Any], dict[int, list[Hit[Any]]]] = {}
        self._searched: set[int] = set()
        self._found: dict[object, list[Hit[Any]]] = {}

    def search(self, scanner: Scanner) -> None:
        """Add the scanner's matches to `hits`, once."""
        if id(scanner) not in self._searched:
            self._searched.add(id(scanner))
            self.add(scanner.scan(self._marked.tokens))

    def add(self, scan: Scan) -> None:
        for hit in scan.get(Reaching, ()):
            edge = hit.last if hit.by.clause.scope.text in ("earlier", "previous") else hit.first
            self.hits.setdefault(hit.by, {}).setdefault(edge, []).append(hit)

    @cached_property
    def _item_starts(self) -> list[int]:
        plain = self._plain
        plain.mark_mentions(plain.spans)
        return [hit.first for hit in winners(plain, plain.scan.get(Item, []))]

    def around(self, clause: FactClause[Any], first: int, last: int) -> list[Hit[Any]]:
        """The matches in the clause's scope of `tokens[first:last]`: disjoint, and the nearest first."""
        key = clause, first, last
        if (found := self._found.get(key)) is None:
            found = self._found[key] = self._around(clause, first, last)
        return found

    def _around(self, clause: FactClause[Any], first: int, last: int) -> list[Hit[Any]]:
        edges = self.hits[clause]
        places: Collection[int]
        match clause.scope:
            case "next":
                places = (last,)
            case "previous":
                places = (first,)
            case "later":
                places = self._reached(clause, last) if max(edges) >= last else ()
            case "earlier":
                places = self._reached(clause, first) if min(edges) <= first else ()
            case _:
                places = range(first, last)
        found: list[Hit[Any]] = []
        if edges.keys().isdisjoint(places):
            return found
        within = clause.scope not in ("next", "previous", "later", "earlier")
        for place in sorted(edges.keys() & places, reverse=clause.scope == "earlier"):
            for hit in sorted(edges[place], key=_longest_first):
                overlaps = found and hit.first < found[-1].last and found[-1].first < hit.last
                if not (overlaps or (within and hit.last > last)) and clause.allows(
                    self._marked, hit.first, hit.last
                ):
                    found.append(hit)
                    break
        return found

    def _reached(self, clause: FactClause[Any], at: int) -> Collection[int]:
        """With no gap written, a clause reaches to the edges of the item."""
        if clause.gap:
            return [at, *[end for end, _ in clause.gap.walk(self._marked.tokens, at)]]
        starts = self._item_starts
        if clause.scope == "earlier":
            index = bisect_right(starts, at)
            return range(max(starts[index - 1] if index else 0, at - MAX_TOKENS), at + 1)
        index = bisect_left(starts, at)
        return range(at, min([*starts[index : index + 1], at + MAX_TOKENS]) + 1)


def _longest_first(hit: Hit[Any]) -> int:
    return hit.first - hit.last
