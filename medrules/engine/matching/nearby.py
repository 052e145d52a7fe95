"""The words of `near` contexts, which are looked for in the characters around a sentence."""

import re
from collections.abc import Collection
from functools import cached_property

# How far `near` looks to either side of a sentence, in characters.
_REACH = 200
_LONGEST_SENTENCE = 10 * _REACH


class NearWords:
    """Folded words. Contexts that name the same ones share one of these."""

    def __init__(self, words: Collection[str]) -> None:
        self.words = words

    @cached_property
    def _whole(self) -> re.Pattern[str]:
        # Every branch starts with a literal, which lets `re` skip quickly between candidates.
        branches = (
            re.escape(word) + (f"(?<![a-zA-Z]{re.escape(word)})(?![a-zA-Z])" if word.isascii() else "")
            for word in self.words
        )
        return re.compile("|".join(branches) or "(?!)")

    @cached_property
    def _anywhere(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self.words)) or "(?!)")

    def are_in(self, text: str) -> bool:
        """Whether one stands in the text, be it inside a longer word."""
        return self._anywhere.search(text) is not None

    def are_around(self, text: str, start: int, length: int) -> bool:
        """Whether one stands in or near that part of a text, other than inside a longer Latin word."""
        around = text[max(start - _REACH, 0) : start + min(length, _LONGEST_SENTENCE) + _REACH]
        return self._whole.search(around) is not None
