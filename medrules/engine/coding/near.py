"""Misspellings and conversion slips."""

import unicodedata
from collections.abc import Container
from functools import lru_cache

from rapidfuzz.distance import OSA, Postfix, Prefix

from medrules.dsl.clauses import Respell
from medrules.engine.coding.names import Names
from medrules.engine.coding.rules import ConceptRules
from medrules.engine.coding.wording import Letters, letters_of
from medrules.engine.compiled import Compiled, Hit
from medrules.engine.terms import Terms
from medrules.text.equivalents import fingerprint
from medrules.text.tokens import pronunciations

# In a shorter term, one character is too much of the whole.
_SHORTEST = 3
# From this length on, a conversion slip may be a word of two characters.
_LONG_TERM = 5
# In a shorter loanword, another letter often makes another word.
_LONG_LOANWORD = 6


class Speller:
    def __init__(self, rules: ConceptRules, names: Names, terms: Terms) -> None:
        self._rules = rules
        self._names = names
        self._terms = terms

    def may_be_slip(self, word: str) -> bool:
        """A quick test that most ordinary words fail."""
        if len(word) < _SHORTEST:
            return False
        equivalent = fingerprint(self._names.equivalents.plain(word)) in self._names.by_fingerprint
        return equivalent or any(self._names.spelt_like(word, 1))

    def correct(
        self, letters: Letters, start: int, end: int, unknown: Container[int]
    ) -> tuple[str, Compiled[Respell]] | None:
        """The term that `text[start:end]` is a slip for, unless it is as near to one with another code.

        A slip lies among the `unknown` characters: a word that a rule or lexicon knows is meant as written.
        """
        word = letters.text[start:end]
        if len(word) < _SHORTEST or not self._rules.respell:
            return None
        found: dict[str, tuple[str, Compiled[Respell]]] = {}
        hits = None
        for key in self._names.spelt_like(word, 2 if len(word) >= _LONG_TERM else 1):
            before = Prefix.similarity(word, key)
            after = Postfix.similarity(word[before:], key[before:])
            first, last = start + before, end - after
            # 微出血 is no slip for 鼻出血: the first character is what tells short terms apart.
            if len(word) == _SHORTEST and not before:
                continue
            if key == word or not all(at in unknown for at in range(first, max(last, first + 1))):
                continue
            hits = self._rules.respell.all_hits(letters) if hits is None else hits
            meant = key[before : len(key) - after]
            excuse = next(
                (hit for hit in hits if self._allows(hit, letters.text, first, last, meant, key)), None
            )
            if excuse and (concept := self._terms.concept(key, self._rules.label, "exact")):
                found.setdefault(concept.codes.get("icd10") or concept.id, (key, excuse.by))
        return next(iter(found.values())) if len(found) == 1 else None

    def _allows(self, hit: Hit[Respell], text: str, first: int, last: int, meant: str, key: str) -> bool:
        """Whether a clause lets `text[first:last]` stand for `meant`. It must match both spellings."""
        start, end, written = hit.first - 1, hit.last - 1, text[first:last]
        if not (start <= first and last <= end):
            return False
        if hit.by.clause.measure == "reading":
            alike = len(written) == len(meant) and self._sound_alike(written, meant, key)
        else:
            alike = start < first and _is_typing_slip(written, meant, end - start)
        if not alike:
            return False
        assert self._rules.respell
        mended = text[start:first] + meant + text[last:end]
        return hit.by in self._rules.respell.automaton.spanning(letters_of(mended).tokens, 1, len(mended) + 1)

    def _sound_alike(self, written: str, meant: str, key: str) -> bool:
        """The tokenizer's dictionary lacks some medical characters, but the master reads each name."""
        entry = self._terms.winner(key).concept
        reading = entry.reading if self._rules.fold(entry.name) == key else ""
        sounds = {sound for sound in _sounds(written) if sound in reading or not reading}
        if sounds and (right := _sounds(meant)):
            return not right.isdisjoint(sounds)
        return bool(reading) and any(sound[1:] for sound in sounds)


@lru_cache(maxsize=4096)
def _sounds(word: str) -> set[str]:
    return pronunciations(word, 12)


def _is_typing_slip(written: str, meant: str, length: int) -> bool:
    """One letter added, left out, swapped with the next or voiced; in a long kana word, any one changed."""
    if OSA.distance(written, meant) != 1:
        return False
    if len(written) == len(meant) == 1:
        bases = {unicodedata.normalize("NFD", letter)[0] for letter in (written, meant)}
        return len(bases) == 1 or (length >= _LONG_LOANWORD and not written.isascii())
    return True
