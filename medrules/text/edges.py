"""Where a word may start and end inside what the tokenizer took for one token."""

import re
from collections.abc import Callable

from medrules.model.folding import Script, WordEdges

_NO_SCRIPT = Script("", 1_000_000)


class Edges:
    def __init__(self, settings: WordEdges, character_class: Callable[[str], str]) -> None:
        ending = character_class(settings.endings)
        self.ending = re.compile(ending)
        self._scripts = settings.scripts
        classes = [
            character_class(script.characters) if script.characters else "." for script in self._scripts
        ]
        self._script = re.compile("|".join(f"({members})" for members in classes) or "\0")
        broken = [script for script in self._scripts if script.characters and not script.unbroken]
        runs = "|".join(f"{character_class(script.characters)}+" for script in broken) or "\0"
        whole = [character_class(script.characters) for script in self._scripts if script.unbroken]
        self._unbroken = re.compile("|".join(f"{members}{{2,}}" for members in whole) or "\0")
        self._first_word = re.compile(f"(?:{runs})(?={ending})")

    def inflects(self, word: str) -> bool:
        return self.ending.match(word, len(word) - 1) is not None

    def inside_words(self, text: str) -> set[int]:
        """The places between two characters of one unbroken script."""
        return {at for run in self._unbroken.finditer(text) for at in range(run.start() + 1, run.end())}

    def stands_alone(self, text: str, start: int, end: int, cuts_first: bool, cuts_last: bool) -> bool:
        """Whether a term that cuts its first token, its last or both is still a word of its own."""
        if cuts_first:
            # A term that is a phrase is believed only as far as its first word goes.
            word = self._first_word.match(text, start, end)
            length = len(word[0]) if word else end - start
            if not self._may_cut(text[start], text[start - 1], length + (not cuts_last)):
                return False
        return not cuts_last or self._may_cut(text[end - 1], text[end], end - start)

    def _may_cut(self, inner: str, outer: str, length: int) -> bool:
        script = self._script_of(inner)
        return length >= script.length and not (script.unbroken and self._script_of(outer) is script)

    def _script_of(self, char: str) -> Script:
        found = self._script.match(char)
        return self._scripts[found.lastindex - 1] if found and found.lastindex else _NO_SCRIPT


def occurrences(word: str, text: str) -> list[int]:
    """Where `word` starts in `text`, other than inside a longer word of Latin letters."""
    before, after = ("(?<![a-zA-Z])", "(?![a-zA-Z])") if word.isascii() else ("", "")
    return [found.start() for found in re.finditer(before + re.escape(word) + after, text)]
