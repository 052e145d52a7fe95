"""The lexicons' terms, indexed by what they are made of and by how they are spelt."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

import msgspec
from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from medrules.engine.terms import Terms
from medrules.lexicon.model import Lexicon
from medrules.project.cache import cached, digest
from medrules.project.sources import Sources
from medrules.text.equivalents import Equivalents, fingerprint


class Fingerprints(Struct, frozen=True):
    """For each of a lexicon's folded surfaces, the fingerprint of its plain form."""

    values: list[int]


class Names:
    """The curated terms of one label. Each index is built when a wording first needs it."""

    def __init__(self, sources: Sources, terms: Terms, label: str, usual: dict[str, str]) -> None:
        self.equivalents = Equivalents(usual)
        self._sources = sources
        self._terms = terms
        self._version = digest(msgspec.json.encode([usual, sources.folding]))
        curated = (lexicon for lexicon in sources.lexicons if not lexicon.from_corpus)
        self._lexicons = [lexicon for lexicon in curated if label in sources.labels_in(lexicon)]

    @cached_property
    def by_fingerprint(self) -> dict[int, tuple[str, ...]]:
        """In the order of the lexicons."""
        index: dict[int, tuple[str, ...]] = {}
        for lexicon in self._lexicons:
            purpose = "fingerprints", self._version
            values = self._sources.derived(purpose, lexicon, partial(self._fingerprints, lexicon))
            for value, key in zip(values, self._sources.keys(lexicon).keys, strict=True):
                index[value] = (*index[value], key) if value in index else (key,)
        return index

    def _fingerprints(self, lexicon: Lexicon) -> list[int]:
        def build() -> Fingerprints:
            plain = map(self.equivalents.plain, self._sources.keys(lexicon).keys)
            return Fingerprints(list(map(fingerprint, plain)))

        if lexicon.path in self._sources.overlay:
            return build().values
        return cached(self._version + self._sources.digests[lexicon.path], Fingerprints, build).values

    def spelt_like(self, word: str, edits: int) -> Iterator[str]:
        """The terms within so many edits of `word` that share its first or its third character."""
        firsts, thirds = self._by_character
        for terms in (firsts.get(word[0], ()), thirds.get(word[2], ())):
            for term, _, _ in process.extract(
                word, terms, scorer=OSA.distance, score_cutoff=edits, limit=None
            ):
                yield term

    @cached_property
    def _by_character(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        firsts: dict[str, list[str]] = defaultdict(list)
        thirds: dict[str, list[str]] = defaultdict(list)
        for lexicon in self._lexicons:
            for key in self._sources.keys(lexicon).keys:
                firsts[key[:1]].append(key)
                thirds[key[2:3]].append(key)
        return firsts, thirds
