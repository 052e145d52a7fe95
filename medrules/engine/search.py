"""Finding every occurrence of many words in a text at once."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeAlias

import ahocorasick

# Gives each word that stands in a text, with the index of its last character.
Search: TypeAlias = Callable[[str], Iterable[tuple[int, str]]]

_STEM = 3


def word_search(words: Iterable[str], commonest: str) -> Search:
    """`commonest` is a guess at the characters of texts, by frequency. It decides only the speed."""
    automaton = ahocorasick.Automaton()
    # The automaton tries the first characters of its words one by one, in the order added. Words that no
    # folded text can complete put the commonest characters first, which halves the time of a search.
    for char in f"{commonest}\0":
        automaton.add_word(f"{char}\0", "")
    for word in words:
        automaton.add_word(word, word)
    automaton.make_automaton()
    search: Search = automaton.iter
    return search


def large_search(words: Collection[str], commonest: str) -> Search:
    """A trie of 400,000 words takes seconds to build, so find their first characters and look up the rest."""
    lengths: dict[str, set[int]] = {}
    for word in words:
        lengths.setdefault(word[:_STEM], set()).add(len(word))
    ordered = {stem: tuple(sorted(found)) for stem, found in lengths.items()}
    stems = word_search(ordered, commonest)

    def search(text: str) -> Iterator[tuple[int, str]]:
        for last, stem in stems(text):
            start = last + 1 - len(stem)
            for length in ordered[stem]:
                if start + length <= len(text) and (word := text[start : start + length]) in words:
                    yield start + length - 1, word

    return search
