"""Running patterns over tokens, at one dictionary look-up per token.

States of the deterministic automaton are made when text first reaches them. Nothing backtracks, and a match
is at most `MAX_TOKENS` long, so time is linear in the text whatever the rules say.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Final, Generic, TypeVar

from medrules.engine.matching.nfa import Begun, Exits, Nfa
from medrules.text.tokens import Token

T = TypeVar("T")

MAX_TOKENS: Final = 64
# What a state takes in memory, in dictionary entries.
_STATE_SIZE = 12


class State(dict[Token, "State[T] | None"], Generic[T]):
    """Maps a token to the next state, or to None where no pattern can go on."""

    __slots__ = ("accepts", "automaton", "begun", "by_character", "exits", "letters")
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, automaton: Automaton[T], exits: Exits, begun: Begun) -> None:
        self.automaton = automaton
        self.exits = exits
        self.begun = begun
        self.letters = automaton.nfa.letters(begun) if begun else ""
        self.accepts = tuple(map(automaton.answers.__getitem__, exits.accepted))
        # Steps that many new words share: by a letter, or by the kind of another character.
        self.by_character: dict[str | int | tuple[str], State[T] | None] = {}

    def __missing__(self, token: Token) -> State[T] | None:
        state = self[token] = self.automaton.follow(self, token)
        return state

    def forget(self) -> None:
        self.clear()
        self.by_character.clear()


class Automaton(Generic[T]):
    """Matches several patterns together, and gives the `answers` of those that matched, in their order.

    Positions lie between tokens: position i is just before token i. When `loose`, a match may start and end
    inside a token, and words are matched only as they are written.
    """

    def __init__(
        self,
        answers: Sequence[T],
        build: Callable[[], Nfa],
        tests: Mapping[Token, int],
        *,
        backward: bool,
        loose: bool,
    ) -> None:
        """`tests` gives the bits of the whole-token tests that a token passes."""
        self.answers = answers
        self.backward = backward
        self.loose = loose
        # Roughly, the number of dictionary entries that matching has made.
        self.size = 0
        self._build = build
        self._tests = tests
        self._exits: dict[tuple[int, ...], Exits] = {}
        self._states: dict[tuple[Exits, Begun], State[T]] = {}
        self._by_tests: dict[tuple[Exits, int], State[T] | None] = {}
        self._unions: dict[tuple[State[T], State[T]], State[T] | None] = {}

    @cached_property
    def nfa(self) -> Nfa:
        return self._build()

    @cached_property
    def start(self) -> State[T]:
        return State(self, self.nfa.exits(self.nfa.start), ())

    def forget(self) -> None:
        """Drop the states made so far, to bound memory. Results do not change."""
        if self.size:
            for state in (self.start, *self._states.values()):
                state.forget()
            for known in (self._exits, self._states, self._by_tests, self._unions):
                known.clear()
            self.size = 0

    def starts(self, tokens: list[Token]) -> list[int]:
        """The tokens with which a match can begin."""
        start = self.start
        return [at for at, token in enumerate(tokens) if start[token] is not None]

    def walk(self, tokens: list[Token], at: int) -> list[tuple[int, tuple[T, ...]]]:
        """Each position that a match from position `at` reaches, the furthest first, with its answers."""
        step, index = (-1, at - 1) if self.backward else (1, at)
        found: list[tuple[int, tuple[T, ...]]] = []
        state = self.start[tokens[index]]
        limit = at + step * MAX_TOKENS
        while state is not None and at != limit:
            at += step
            index += step
            if state.accepts:
                found.insert(0, (at, state.accepts))
            state = state[tokens[index]]
        return found

    def holds(self, tokens: list[Token], at: int) -> bool:
        """Whether anything, even an empty pattern, matches from position `at`."""
        step, index = (-1, at - 1) if self.backward else (1, at)
        state: State[T] | None = self.start
        limit = index + step * MAX_TOKENS
        while state is not None:
            if state.accepts:
                return True
            if index == limit:
                break
            state = state[tokens[index]]
            index += step
        return False

    def spanning(self, tokens: list[Token], first: int, last: int) -> tuple[T, ...]:
        """The answers of the patterns that match exactly `tokens[first:last]`."""
        state: State[T] | None = self.start if last - first <= MAX_TOKENS else None
        for token in tokens[first:last]:
            if state is None:
                break
            state = state[token]
        return () if state is None else state.accepts

    def spelling(self, token: Token) -> tuple[T, ...]:
        """The answers of the patterns that match just the token's characters."""
        state = self._spell(self.start, token)
        return () if state is None else state.accepts

    def follow(self, state: State[T], token: Token) -> State[T] | None:
        """A token leads on by its characters, by the tests that it passes, or by both."""
        self.size += 1
        exits = state.exits
        spelt = self._spell_loosely(state, token) if self.loose else self._spell(state, token)
        if not exits.tested or not (passed := self._tests[token] & exits.tested):
            return spelt
        if (tested := self._by_tests.get((exits, passed))) is None:
            self.size += 4
            reached = frozenset[int]().union(*[nodes for bit, nodes in exits.tests.items() if bit & passed])
            tested = self._by_tests[exits, passed] = self._state(reached)
        return tested if spelt is None else self._union(spelt, tested)

    def _spell(self, state: State[T], token: Token) -> State[T] | None:
        """Where the token's characters lead, or those of its dictionary form."""
        if not (surface := token.surface):
            return None
        reached = self._read(state, surface[::-1] if self.backward else surface)
        if (base := token.base) and base != surface:
            listed = self._read(state, base[::-1] if self.backward else base, words_only=True)
            return reached if listed is None else self._union(listed, reached)
        return reached

    def _spell_loosely(self, state: State[T], token: Token) -> State[T] | None:
        """A match that ends inside the token counts, and one may start at any of its characters."""
        surface = token.surface[::-1] if self.backward else token.surface
        reached = None
        for skipped in range(len(surface) if state is self.start else bool(surface)):
            current: State[T] | None = state
            for char in surface[skipped:]:
                if current is None or (current := self._read(current, char)) is None:
                    break
                reached = self._union(reached, self._state(current.exits.accepted))
            reached = self._union(reached, current)
        return reached

    def _read(self, state: State[T], text: str, *, words_only: bool = False) -> State[T] | None:
        for char in text:
            exits = state.exits
            key: str | int | tuple[str]
            if char in exits.letters or char in state.letters:
                key = (char,) if words_only and exits.classes else char
            elif exits.classes and not words_only:
                key = self.nfa.kinds[char]
            else:
                return None
            if key not in state.by_character:
                self.size += 2
                kind = self.nfa.kinds[char] if exits.classes and not words_only else 0
                state.by_character[key] = self._state(
                    *self.nfa.after_character(exits, state.begun, char, kind)
                )
            if (following := state.by_character[key]) is None:
                return None
            state = following
        return state

    def _union(self, one: State[T] | None, other: State[T] | None) -> State[T] | None:
        if one is None or other is None:
            return other if one is None else one
        if (both := self._unions.get((one, other))) is None:
            self.size += 3
            both = self._state({*one.exits.nodes, *other.exits.nodes}, {*one.begun, *other.begun})
            self._unions[one, other] = both
        return both

    def _state(self, reached: Collection[int], words: Collection[tuple[int, str]] = ()) -> State[T] | None:
        if not (reached or words):
            return None
        # Sorted tuples take a fraction of the memory of sets.
        nodes, begun = tuple(sorted(reached)), tuple(sorted(words))
        if (exits := self._exits.get(nodes)) is None:
            self.size += 2 * _STATE_SIZE + len(nodes)
            exits = self._exits[nodes] = self.nfa.exits(nodes)
        if (state := self._states.get((exits, begun))) is None:
            self.size += _STATE_SIZE + 2 * len(begun)
            state = self._states[exits, begun] = State(self, exits, begun)
        return state
