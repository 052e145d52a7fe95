"""Guesses at how common patterns are, for the scanner. They decide only the speed, never a result.

Nearly every token can begin `@noun+ "症"`, and few can end it, so that pattern is read from the right.
"""

from math import prod

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern
from medrules.engine.matching.nfa import Names, WordSet

# Rough shares of the tokens of a text.
_TAG = 0.3
_SENTENCE_EDGE = 0.04
_COMMON_LETTER = 0.02
_RARE_LETTER = 0.0002
# Words that a pattern puts side by side follow each other more often than by chance.
_AFFINITY = 20
_LONGEST_WALK = 20
_LONG_LIST = 600
# The most often that a part of a sequence stands beside its rarest part.
_AFTER_ANOTHER = 0.3
_STEPS_OF_A_MATCH = 20
# Below this share, a pattern's matches cost too little to avoid.
_SELDOM = 0.005


class Directions:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._named: dict[tuple[str, int, float], float] = {}
        self._matching: dict[str, float] = {}

    def rarer_at_end(self, pattern: Pattern) -> bool:
        return self._steps(pattern, -1, 0) < self._steps(pattern, 0, 0)

    def matches_often(self, pattern: Pattern) -> bool:
        return self._matches(pattern) > _SELDOM

    def matches_everywhere(self, pattern: Pattern) -> bool:
        return self._matches(pattern) >= _SENTENCE_EDGE

    def cost(self, pattern: Pattern) -> float:
        """Of looking for a pattern and checking its matches, in steps for each token of a text."""
        steps = min(self._steps(pattern, -1, 0), self._steps(pattern, 0, 0))
        return steps + _STEPS_OF_A_MATCH * self._matches(pattern)

    def can_be_empty(self, pattern: Pattern) -> bool:
        """It may also say so of a pattern that matches nearly any token."""
        return self._matches(pattern) >= 1

    def _matches(self, pattern: Pattern | WordSet) -> float:
        """Matches for each token of a text. It is 1 or more for a pattern that can be empty."""
        match pattern:
            case syntax.Word():
                return _word(pattern.text)
            case WordSet():
                return _TAG if len(pattern.members) > _LONG_LIST else sum(map(_word, pattern.members))
            case syntax.Ref():
                if pattern.name not in self._matching:
                    named = self._names.resolve(pattern.name, backward=False)
                    self._matching[pattern.name] = self._matches(named)
                return self._matching[pattern.name]
            case syntax.Choice():
                return sum(map(self._matches, pattern.items))
            case syntax.Filter():
                first = self._matches(pattern.first)
                return min(first, self._matches(pattern.second)) if pattern.wanted else first
            case syntax.Regex():
                return self._matches(pattern.tree)
            case syntax.Repeat():
                return self._matches(pattern.item) if pattern.least else 1
            case syntax.Sequence():
                rarest, *others = sorted(map(self._matches, pattern.items)) or [1]
                return rarest * prod(min(other * _AFFINITY, _AFTER_ANOTHER) for other in others if other < 1)
            case syntax.Chars(negated=False) if any(low.isascii() for low, _ in pattern.ranges):
                return max(_share(pattern, 0), 2 * _COMMON_LETTER)
        return _share(pattern, 0)

    def _steps(self, pattern: Pattern | WordSet, end: int, then: float) -> float:
        """Steps for each token of a text, reading from `end` (0 or -1), if what comes next takes `then`."""
        match pattern:
            case syntax.Word() | syntax.Chars() | syntax.Tag() | syntax.Special() | WordSet():
                return _share(pattern, end) * min(1 + _AFFINITY * then, _LONGEST_WALK)
            case syntax.Ref():
                key = pattern.name, end, min(then, _LONGEST_WALK / _AFFINITY)
                if key not in self._named:
                    self._named[key] = self._steps(
                        self._names.resolve(pattern.name, backward=False), end, then
                    )
                return self._named[key]
            case syntax.Choice():
                return sum([self._steps(item, end, then) for item in pattern.items])
            case syntax.Filter():
                first = self._steps(pattern.first, end, then)
                return min(first, self._steps(pattern.second, end, then)) if pattern.wanted else first
            case syntax.Regex():
                return self._steps(pattern.tree, end, then)
            case syntax.Repeat():
                return self._steps(pattern.item, end, then) + (0 if pattern.least else then)
            case syntax.Sequence():
                for item in pattern.items if end else reversed(pattern.items):
                    then = self._steps(item, end, then)
                return then


def _share(edge: Pattern | WordSet, end: int) -> float:
    match edge:
        case syntax.Word():
            return _letter(edge.text[end]) if edge.text else 0
        case WordSet():
            if len(edge.members) > _LONG_LIST:
                return min(_TAG, _RARE_LETTER * len(edge.members))
            return min(_TAG, sum(map(_letter, {word[end] for word in edge.members})))
        case syntax.Chars(negated=False):
            return min(_TAG, sum(_letter(low) * (ord(high) - ord(low) + 1) for low, high in edge.ranges))
        case syntax.Special(name="start" | "end"):
            return _SENTENCE_EDGE
        case syntax.Tag():
            return _TAG
        case _:
            return 1


def _word(text: str) -> float:
    return _letter(text) if len(text) == 1 else _RARE_LETTER if text else 1


def _letter(char: str) -> float:
    """Hiragana and punctuation are few, and each is common."""
    return _COMMON_LETTER if "ぁ" <= char <= "ん" or not char.isalnum() else _RARE_LETTER
