"""Which words of a match each slot holds.

The automata say only that a pattern matched. Here it is matched again, against those few tokens alone. Each
part is tried once at each place, so no pattern can make this slow. A repeat takes as much as it can, and of
alternatives the first is preferred.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern
from medrules.engine.matching.nfa import WordSet
from medrules.engine.matching.patterns import Patterns
from medrules.text.tokens import START, Token

# Slots, each with the start and end of its words.
Captured: TypeAlias = tuple[tuple[str, int, int], ...]
# Where a part can end, the preferred place first, and what it has captured by then.
_Ends: TypeAlias = dict[int, Captured]
_Part: TypeAlias = Callable[["_Match", int], _Ends]

# A longer match, such as a run of digits, is no fact.
_MOST_CHARACTERS = 400
_REMEMBERED = 4000
# Stands for the start or the end of the sentence, which have no characters.
_EDGE = "\0"


class _Match:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.text = ""
        self.tokens: dict[int, Token] = {}
        for token in tokens:
            self.tokens[len(self.text)] = token
            self.text += token.surface or _EDGE
        self.tried: dict[tuple[_Part, int], _Ends] = {}


class Capturer:
    """Call `captures` on the tokens that the pattern matched. Offsets count from the first of them."""

    def __init__(self, pattern: Pattern, patterns: Patterns) -> None:
        self._pattern = pattern
        self._patterns = patterns
        self._whole: _Part | None = None
        self.captures = lru_cache(maxsize=_REMEMBERED)(self._captures)

    def _captures(self, tokens: tuple[Token, ...]) -> Captured | None:
        match = _Match(tokens)
        if len(match.text) > _MOST_CHARACTERS:
            return None
        self._whole = self._whole or self._compile(self._pattern)
        if (found := self._whole(match, 0).get(len(match.text))) is None:
            return None
        shift, length = tokens[0] is START, sum(token.length for token in tokens)
        spans = ((slot, max(start - shift, 0), min(end - shift, length)) for slot, start, end in found)
        return tuple(span for span in spans if span[1] < span[2])

    def _compile(self, pattern: Pattern | WordSet) -> _Part:
        patterns = self._patterns
        match pattern:
            case WordSet():
                return _words(pattern)
            case syntax.Word():
                return _words(WordSet([patterns.normaliser.key(pattern.text)], backward=False))
            case syntax.Choice() if all(isinstance(item, syntax.Word) for item in pattern.items):
                return _words(WordSet(patterns.spelt(pattern), backward=False))
            case syntax.Ref():
                return self._compile(patterns.resolve(pattern.name, backward=False))
            case syntax.Regex():
                return self._compile(pattern.tree)
            case syntax.Chars():
                chars = patterns.characters(pattern)
                return lambda match, at: (
                    {at + 1: ()} if at < len(match.text) and chars[match.text[at]] else {}
                )
            case syntax.Capture():
                return _capture(pattern.slot.text, self._compile(pattern.items[0]))
            case syntax.Sequence():
                return _sequence([self._compile(item) for item in pattern.items])
            case syntax.Choice():
                return _choice([self._compile(item) for item in pattern.items])
            case syntax.Repeat():
                return _repeat(self._compile(pattern.item), pattern.least, pattern.most)
        return _token(patterns.whole_token(pattern), patterns)


def _token(bit: int, patterns: Patterns) -> _Part:
    def ends(match: _Match, at: int) -> _Ends:
        token = match.tokens.get(at)
        return {at + (token.length or 1): ()} if token and patterns.tests[token] & bit else {}

    return ends


def _words(words: WordSet) -> _Part:
    def ends(match: _Match, start: int) -> _Ends:
        text, found, at = match.text, [], start
        while at < len(text):
            read = text[start:at]
            if (token := match.tokens.get(at)) and token.base and read + token.base in words.members:
                found.append(at + token.length)
            if text[at] not in words.branches(read):
                break
            at += 1
            if text[start:at] in words.members:
                found.append(at)
        return dict.fromkeys(reversed(found), ())

    return ends


def _capture(slot: str, part: _Part) -> _Part:
    return lambda match, at: {end: (*inner, (slot, at, end)) for end, inner in part(match, at).items()}


def _after(reached: _Ends, part: _Part, match: _Match) -> _Ends:
    following: _Ends = {}
    for at, captured in reached.items():
        if (ends := match.tried.get((part, at))) is None:
            ends = match.tried[part, at] = part(match, at)
        for end, more in ends.items():
            following.setdefault(end, captured + more)
    return following


def _sequence(parts: list[_Part]) -> _Part:
    def ends(match: _Match, at: int) -> _Ends:
        reached: _Ends = {at: ()}
        for part in parts:
            if not (reached := _after(reached, part, match)):
                break
        return reached

    return ends


def _choice(parts: list[_Part]) -> _Part:
    def ends(match: _Match, at: int) -> _Ends:
        reached: _Ends = {}
        for part in parts:
            for end, captured in part(match, at).items():
                reached.setdefault(end, captured)
        return reached

    return ends


def _repeat(part: _Part, least: int, most: int | None) -> _Part:
    def ends(match: _Match, at: int) -> _Ends:
        latest: _Ends = {at: ()}
        for _ in range(least):
            latest = _after(latest, part, match)
        reached, count = latest, least
        while latest and count != most:
            latest = {end: found for end, found in _after(latest, part, match).items() if end not in reached}
            reached, count = latest | reached, count + 1
        return reached

    return ends
