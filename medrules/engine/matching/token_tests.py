"""Patterns that stand for one whole token, such as `pos(名詞) except @relatives`.

Each is a bit. A new word is put to all of them at once, which costs a few look-ups however many there are.
"""

from collections.abc import Callable, Iterable
from typing import Protocol

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern
from medrules.engine.matching.automaton import Automaton
from medrules.engine.matching.nfa import Names, Nfa, WordSet
from medrules.text.tokens import END, START, Token, known_tags


class _Names(Names, Protocol):
    def automaton(self, answers: Iterable[tuple[Pattern, int]]) -> Automaton[int]: ...


class TokenTests(dict[Token, int]):
    """Maps a token to the bits of the tests that it passes."""

    def __init__(self, names: _Names) -> None:
        self._names = names
        self._bits: dict[object, int] = {}
        self._count = 0
        # What can be seen of a token: its tags, the lists that have it, and the patterns that spell it.
        self._tags: list[tuple[int, Callable[[Token], bool]]] = []
        self._words: dict[str, int] = {}
        self._spellings: list[tuple[Pattern, int]] = []
        # The other tests, each after its parts: its bit, and the bits of which it needs one, all and none.
        self._formulas: list[tuple[int, int, int, int]] = []
        self._speller: Automaton[int] | None = None
        self._by_tags: dict[tuple[str, str, bool], int] = {}
        self._by_seen: dict[int, int] = {}

    def bit(self, pattern: Pattern) -> int:
        key = shape(pattern)
        if key not in self._bits:
            self._bits[key] = self._compile(pattern)
            self.clear()
        return self._bits[key]

    def clear(self) -> None:
        """Forget every answer. The tests stay."""
        super().clear()
        self._by_tags.clear()
        self._by_seen.clear()

    def __missing__(self, token: Token) -> int:
        tags = token.pos, token.form, bool(token.surface)
        if tags not in self._by_tags:
            self._by_tags[tags] = sum(bit for bit, test in self._tags if test(token))
        seen = self._by_tags[tags] | self._words.get(token.surface, 0) | self._words.get(token.base, 0)
        if self._spellings:
            self._speller = self._speller or self._names.automaton(self._spellings)
            seen |= sum(self._speller.spelling(token))
        if seen not in self._by_seen:
            passed = seen
            for bit, one, every, none in self._formulas:
                if passed & one and passed & every == every and not passed & none:
                    passed |= bit
            self._by_seen[seen] = passed
        passed = self[token] = self._by_seen[seen]
        return passed

    def _compile(self, pattern: Pattern) -> int:
        match pattern:
            case syntax.Tag() | syntax.Special():
                self._tags.append((bit := self._new_bit(), feature_test(pattern)))
                return bit
            case syntax.Word():
                return self._listed({self._names.normaliser.key(pattern.text)})
            case syntax.Ref():
                named = self._names.resolve(pattern.name, backward=False)
                return self._listed(named.members) if isinstance(named, WordSet) else self.bit(named)
            case syntax.Filter():
                first, second = self.bit(pattern.first), self.bit(pattern.second)
                return self._formula(first, second, 0) if pattern.wanted else self._formula(first, 0, second)
            case syntax.Choice():
                return self._formula(sum({self.bit(item) for item in pattern.items}), 0, 0)
            case _:
                # One token matches by its characters, or by a test beside which the rest can be empty.
                nfa = Nfa([pattern], self._names, backward=False)
                alone = sum(bit for bit, following in nfa.exits(nfa.start).tests.items() if 0 in following)
                self._spellings.append((pattern, spelt := self._new_bit()))
                if self._speller:
                    self._speller.forget()
                self._speller = None
                return self._formula(spelt | alone, 0, 0)

    def _new_bit(self) -> int:
        self._count += 1
        return 1 << self._count

    def _listed(self, words: set[str]) -> int:
        bit = self._new_bit()
        for word in words - {""}:
            self._words[word] = self._words.get(word, 0) | bit
        return bit

    def _formula(self, one: int, every: int, none: int) -> int:
        self._formulas.append((bit := self._new_bit(), one, every, none))
        return bit


def feature_test(pattern: syntax.Tag | syntax.Special) -> Callable[[Token], bool]:
    if isinstance(pattern, syntax.Special):
        edge = {"start": START, "end": END}.get(pattern.name)
        return (lambda token: token is edge) if edge else (lambda token: bool(token.surface))
    if pattern.feature == "mention":
        marks = {value.text for value in pattern.values}
        return lambda token: token.form in marks
    prefixes = tuple(f"{value.text}-" for value in pattern.values)
    matching = frozenset(tag for pair in known_tags() for tag in pair if f"{tag}-".startswith(prefixes))
    if pattern.feature == "pos":
        return lambda token: token.pos in matching
    return lambda token: token.form in matching


def shape(pattern: Pattern) -> object:
    """Equal for patterns that are written alike, wherever they stand, so that they are compiled once."""
    match pattern:
        case syntax.Word():
            return pattern.text
        case syntax.Ref():
            return "@", pattern.name
        case syntax.Regex():
            return shape(pattern.tree)
        case syntax.Tag():
            return pattern.feature, *map(shape, pattern.values)
        case syntax.Filter():
            return "filter", pattern.wanted, shape(pattern.first), shape(pattern.second)
        case syntax.Sequence() | syntax.Choice():
            return type(pattern), *map(shape, pattern.items)
        case syntax.Repeat():
            return "repeat", pattern.least, pattern.most, shape(pattern.item)
        case _:
            return pattern
