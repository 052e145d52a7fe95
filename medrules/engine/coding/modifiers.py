"""Giving codes to the words that a concept does not cover."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from medrules.lexicon.model import PREFIX, SUFFIX
from medrules.model.results import Codes, Modifier
from medrules.project.sources import Sources

_NO_CODES = Codes()


class Modifiers:
    """The lexicons' entries that are labelled as a prefix or a suffix."""

    def __init__(self, sources: Sources, plain: Callable[[str], str]) -> None:
        self._sources = sources
        self._plain = plain

    @cached_property
    def _codes(self) -> dict[tuple[str, str], dict[str, str]]:
        """By label and folded word, and failing that by label and plain form."""
        codes: dict[tuple[str, str], dict[str, str]] = {}
        for lexicon in self._sources.lexicons:
            if self._sources.labels_in(lexicon) & {PREFIX, SUFFIX}:
                keys = self._sources.keys(lexicon)
                for key, row in zip(keys.keys, keys.rows, strict=True):
                    if (concept := lexicon.concepts[row]).codes and concept.label in (PREFIX, SUFFIX):
                        codes.setdefault((concept.label, key), concept.codes)
        for label, key in sorted(codes, key=lambda pair: len(pair[1])):
            codes.setdefault((label, self._plain(key)), codes[label, key])
        return codes

    def codes(self, word: str, *, trailing: bool) -> Codes:
        """Of a folded word. One that follows the head is a suffix if there is one, and else a prefix."""
        plain = self._plain(word)
        for label in (SUFFIX, PREFIX) if trailing else (PREFIX, SUFFIX):
            if codes := self._codes.get((label, word)) or (plain and self._codes.get((label, plain))):
                return Codes(codes)
        return _NO_CODES

    def of(
        self, text: str, places: Sequence[tuple[int, int]], head: int
    ) -> Iterator[tuple[Modifier, tuple[int, int]]]:
        """The modifiers for these ordered parts of a text. Neighbours that make one coded word are joined."""
        at = 0
        while at < len(places):
            start, last = places[at][0], at
            while last + 1 < len(places) and places[last][1] == places[last + 1][0]:
                last += 1
            while True:
                end = places[last][1]
                if (codes := self.codes(text[start:end], trailing=start >= head)) or last == at:
                    break
                last -= 1
            yield Modifier(text[start:end], codes), (start, end)
            at = last + 1
