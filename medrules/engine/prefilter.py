"""Passing over a sentence that no pattern could match, without tokenizing it.

A line of laboratory values or of doses lacks the words that any finding or heading needs. This decides only
the speed, never a result.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import TypeAlias

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern
from medrules.engine.matching.nfa import WordSet
from medrules.engine.matching.patterns import Patterns
from medrules.engine.search import word_search
from medrules.text.characters import SPACE

# A text that a pattern matches holds at least one string from each of these sets.
Needs: TypeAlias = list[frozenset[str]]

# Inflection changes at most this many characters at the end of a word.
_ENDING = 2
_FEW_CHARACTERS = 30


class Prefilter:
    def __init__(self, wanted: Iterable[Pattern | WordSet], patterns: Patterns, commonest: str) -> None:
        self._patterns = patterns
        self._normaliser = patterns.normaliser
        self._named: dict[str, Needs] = {}
        # Each set of strings is a bit, and each pattern the bits that it needs.
        bits: dict[frozenset[str], int] = {}
        self._masks = {
            sum({bits.setdefault(strings, 1 << len(bits)) for strings in self._needs_of_whole(pattern)})
            for pattern in wanted
        }
        self._bits: dict[str, int] = defaultdict(int)
        for strings, bit in bits.items():
            for string in strings:
                self._bits[string] |= bit
        self._search = word_search(self._bits, commonest)

    def may_match(self, text: str) -> bool:
        """`text` is folded, and has its spaces taken out."""
        seen = 0
        for _, string in self._search(text):
            seen |= self._bits[string]
        return 0 in map((~seen).__and__, self._masks)

    def _needs_of_whole(self, pattern: Pattern | WordSet) -> Needs:
        if isinstance(pattern, WordSet):
            # Only the last word of a term may inflect.
            return [
                frozenset(word[: max(len(word) - _ENDING, 1)].replace(SPACE, "") for word in pattern.members)
            ]
        return self._needs(pattern)

    def _needs(self, pattern: Pattern | WordSet) -> Needs:
        match pattern:
            case WordSet():
                return self._one_of(pattern.members)
            case syntax.Word():
                return self._one_of([self._normaliser.key(pattern.text)])
            case syntax.Ref():
                if pattern.name not in self._named:
                    self._named[pattern.name] = self._needs(
                        self._patterns.resolve(pattern.name, backward=False)
                    )
                return self._named[pattern.name]
            case syntax.Regex():
                return self._needs(pattern.tree)
            case syntax.Chars():
                return [chars] if (chars := self._listed(pattern)) else []
            case syntax.Filter():
                return self._needs(pattern.first) + (self._needs(pattern.second) if pattern.wanted else [])
            case syntax.Repeat():
                return self._needs(pattern.item) if pattern.least else []
            case syntax.Sequence():
                return self._in_sequence(pattern.items)
            case syntax.Choice():
                branches = [self._needs(item) for item in pattern.items]
                if all(branches):
                    return [frozenset().union(*(max(needs, key=_rarity) for needs in branches))]
        return []

    def _in_sequence(self, items: tuple[Pattern, ...]) -> Needs:
        """The plain characters of a regex are put together again."""
        needs: Needs = []
        for is_plain, run in groupby(items, lambda item: len(self._listed(item)) == 1):
            if is_plain:
                needs.append(frozenset(["".join(char for item in run for char in self._listed(item))]))
            else:
                needs += [strings for item in run for strings in self._needs(item)]
        return needs

    def _listed(self, pattern: Pattern) -> frozenset[str]:
        """The characters of a class that names them one by one."""
        if not isinstance(pattern, syntax.Chars) or pattern.negated or len(pattern.ranges) > _FEW_CHARACTERS:
            return frozenset()
        chars = frozenset(
            self._normaliser.characters(low) if low == high else "" for low, high in pattern.ranges
        )
        return chars if all(len(char) == 1 for char in chars) and SPACE not in chars else frozenset()

    def _one_of(self, words: Iterable[str]) -> Needs:
        """Of each word, its longest part that no inflection changes."""
        parts = frozenset(
            max(self._normaliser.edges.ending.split(word.replace(SPACE, "")), key=len) for word in words
        )
        return [] if "" in parts else [parts]


def _rarity(strings: frozenset[str]) -> tuple[int, bool, int]:
    """Longer strings are rarer, and so are those that are not Latin letters or digits."""
    shortest = min(map(len, strings), default=100)
    return (
        shortest,
        not any(len(string) == shortest and string.isascii() for string in strings),
        -len(strings),
    )
