"""The surfaces that are spelt most like a word."""

from collections.abc import Sequence

import Levenshtein
from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance.Levenshtein import normalized_similarity


class Near(Struct, frozen=True):
    """`similarity` is 1 less the edit distance over the longer length. `index` is the place in `surfaces`."""

    surface: str
    distance: int
    similarity: float
    index: int


def nearest(word: str, surfaces: Sequence[str], limit: int | None = 5, least: float = 0.5) -> list[Near]:
    """The `limit` surfaces with a similarity of at least `least`: the best first, then in the order given.

    Fold both sides first, as in `nearest(sources.normaliser.key(word), terms.keys())`, and keep the list
    between calls.
    """
    # The cut-off is applied to a rounded distance, which would lose a similarity of exactly `least`.
    cutoff = max(least - 1e-6, 0)
    found = process.extract(word, surfaces, scorer=normalized_similarity, limit=limit, score_cutoff=cutoff)
    return [
        Near(surface, Levenshtein.distance(word, surface), score, index) for surface, score, index in found
    ]
