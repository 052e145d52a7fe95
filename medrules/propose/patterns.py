"""Patterns, and the PMI of each with each term that it finds.

A pattern is a head and a tail of the template around a term. Few notes hold the same pair twice, so each
head and each tail also counts as a pattern by itself.
"""

import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count
from math import log1p
from operator import mul

from medrules.propose.scan import HOLE, Scan, Side


class Patterns:
    """The patterns that two or more terms share, as a sparse matrix.

    Pattern p finds `instances[edges[p]:edges[p + 1]]`, with those `counts` and those `weights`.
    """

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self.edges = array("I", [0])
        self.instances = array("I")
        self.counts = array("B")
        self.weights = array("f")
        # Where each pattern was first seen, which is enough to spell it out.
        self._rows = array("I")
        self._columns = array("H")
        contexts = scan.contexts
        self._sides: list[tuple[Side | None, Side | None]] = [
            (head, tail)
            for head in (None, *contexts.heads)
            for tail in (None, *contexts.tails)
            if head or tail
        ]
        frequencies = Counter(contexts.instances)
        for column, (head, tail) in enumerate(self._sides):
            for rows in _shared(_keys(head, tail)):
                found = Counter(map(contexts.instances.__getitem__, rows))
                if len(found) > 1:
                    self._add(found, len(contexts.instances) / len(rows), frequencies)
                    self._rows.append(rows[0])
                    self._columns.append(column)

    def _add(self, found: Counter[int], rarity: float, frequencies: Counter[int]) -> None:
        """Equation 1 with probabilities for its frequencies, divided by the largest PMI possible.

        PMI overrates what was seen once, so it is discounted as Espresso does. One is added under the
        logarithm, so that in a few notes that are all alike their one pattern still counts.
        """
        largest = log1p(len(self._scan.contexts.instances))
        self.instances.extend(found)
        self.counts.extend(found.values())
        self.weights.extend(
            [
                log1p(rarity * together / frequencies[instance]) / largest * together / (together + 1)
                for instance, together in found.items()
            ]
        )
        self.edges.append(len(self.instances))

    def __len__(self) -> int:
        return len(self._rows)

    def text(self, pattern: int) -> str:
        """The pattern with ◇ for the term, and ^ or $ where it reaches the edge of its sentence."""
        scan, row = self._scan, self._rows[pattern]
        head, tail = self._sides[self._columns[pattern]]
        sentence = scan.corpus.folded(scan.contexts.passages[row])
        start = scan.contexts.starts[row]
        end = start + len(scan.instances[scan.contexts.instances[row]].key)
        before = f"^{sentence}"[max(start + 1 - head.lengths[row], 0) : start + 1] if head else ""
        after = f"{sentence}$"[end : end + tail.lengths[row]] if tail else ""
        return unicodedata.normalize("NFKC", before + HOLE + after)


def _keys(head: Side | None, tail: Side | None) -> Sequence[int]:
    if head and tail:
        return array("q", map(hash, map(mul, head.hashes, tail.hashes)))
    side = head or tail
    return side.hashes if side else ()


def _shared(keys: Sequence[int]) -> Iterator[list[int]]:
    """The rows of each key that is there more than once, in the order in which the keys first appear."""
    rows: dict[int, list[int]] = {key: [] for key, seen in Counter(filter(None, keys)).items() if seen > 1}
    for row in compress(count(), map(rows.__contains__, keys)):
        rows[keys[row]].append(row)
    return iter(rows.values())
