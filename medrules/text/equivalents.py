"""Reducing a folded term to a plain form that its equivalent wordings share."""

from collections.abc import Mapping
from string import ascii_letters

_LETTERS = frozenset(ascii_letters)


class Equivalents:
    """`usual` maps a word to the one that stands for it, or to nothing for a word that does not count."""

    def __init__(self, usual: Mapping[str, str]) -> None:
        # If 唇 stands for 口唇, then 口唇 must not be read as 口 and 唇.
        usual = {other: other for word, other in usual.items() if word in other} | dict(usual)
        self._usual = usual
        self._by_first: dict[str, list[str]] = {}
        for word in sorted(filter(None, usual), key=len, reverse=True):
            self._by_first.setdefault(word[0], []).append(word)
        # The word that stands for another may itself hold words that have equivalents.
        self._usual = {word: self.plain(other) for word, other in usual.items()}

    def plain(self, text: str) -> str:
        for start, word in reversed(self.words_in(text)):
            text = text[:start] + self._usual[word] + text[start + len(word) :]
        return text

    def words_in(self, text: str) -> list[tuple[int, str]]:
        """The longest listed words from left to right, with their starts. A Latin word must be whole."""
        found = []
        done = 0
        for start, char in enumerate(text):
            if char in self._by_first and start >= done and not _joins_letters(text, start):
                for word in self._by_first[char]:
                    if text.startswith(word, start) and not _joins_letters(text, start + len(word)):
                        found.append((start, word))
                        done = start + len(word)
                        break
        return found


def _joins_letters(text: str, at: int) -> bool:
    return 0 < at < len(text) and text[at] in _LETTERS and text[at - 1] in _LETTERS


def fingerprint(text: str) -> int:
    """A number that ignores the order of the characters, so that a text's is the sum of its pieces'."""
    return sum([ord(char) ** 3 for char in text])
