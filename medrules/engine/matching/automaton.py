"""Running patterns over tokens, at one dictionary look-up per token.

States of the deterministic automaton are made when text first reaches them. Nothing backtracks, and a match
is at most `MAX_TOKENS` long, so time is linear in the text whatever the rules say.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Final, Generic, TypeVar

from medrules.engine.matching.nfa import Exits, Items, Nfa
from medrules.text.tokens import Token

T = TypeVar("T")

MAX_TOKENS: Final = 64
_NOTHING: Items = frozenset()


class State(dict[Token, "State[T] | None"], Generic[T]):
    """Maps a token to the next state, or to None where no pattern can go on."""

    __slots__ = ("accepts", "automaton", "by_character", "by_tests", "exits", "members")

    def __init__(self, automaton: Automaton[T], members: Items) -> None:
        self.automaton = automaton
        self.members = members
        self.accepts = tuple(automaton.answers[number] for number in sorted(automaton.nfa.accepted(members)))
        self.exits: Exits | None = None
        # Steps that many new words share: by a character or its kind, and by the whole-token tests passed.
        self.by_character: dict[tuple[str | int, bool], State[T] | None] = {}
        self.by_tests: dict[int, State[T] | None] = {}

    def __missing__(self, token: Token) -> State[T] | None:
        state = self[token] = self.automaton.follow(self, token)
        return state

    def forget(self) -> None:
        self.clear()
        self.by_character.clear()
        self.by_tests.clear()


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
        self._states: dict[Items, State[T]] = {}

    @cached_property
    def nfa(self) -> Nfa:
        return self._build()

    @cached_property
    def start(self) -> State[T]:
        return State(self, self.nfa.start)

    def forget(self) -> None:
        """Drop the states made so far, to bound memory. Results do not change."""
        if self.size:
            for state in (self.start, *self._states.values()):
                state.forget()
            self._states.clear()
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
        state = self._state(self._spell(self.start, token))
        return () if state is None else state.accepts

    def follow(self, state: State[T], token: Token) -> State[T] | None:
        """A token leads on by its characters, by the tests that it passes, or by both."""
        self.size += 1
        exits = state.exits or self._exits(state)
        spelt = self._spell(state, token)
        if not exits.tested or not (passed := self._tests[token] & exits.tested):
            return self._state(spelt)
        if (tested := state.by_tests.get(passed)) is None:
            self.size += 1
            reached = _NOTHING.union(*[following for bit, following in exits.tests.items() if bit & passed])
            tested = state.by_tests[passed] = self._state(reached)
        return self._state(spelt | tested.members) if spelt and tested is not None else tested

    def _spell(self, state: State[T], token: Token) -> Items:
        """Where the token's characters lead, or those of its dictionary form."""
        exits = state.exits or self._exits(state)
        reached = _NOTHING
        surface = token.surface[::-1] if self.backward else token.surface
        if self.loose:
            for skipped in range(len(surface) if state is self.start else bool(surface)):
                reached |= self._read(state, surface[skipped:], words_only=False)
        elif surface:
            if exits.classes or surface[0] in exits.letters:
                reached = self._read(state, surface, words_only=False)
            if token.base and token.base != token.surface:
                base = token.base[::-1] if self.backward else token.base
                if base[0] in exits.letters:
                    reached |= self._read(state, base, words_only=True)
        return reached

    def _exits(self, state: State[T]) -> Exits:
        state.exits = self.nfa.exits(state.members)
        self.size += 8 + len(state.exits.letters) // 2 + 2 * len(state.exits.words)
        return state.exits

    def _read(self, state: State[T], text: str, *, words_only: bool) -> Items:
        passed, nfa = _NOTHING, self.nfa
        for char in text:
            exits = state.exits or self._exits(state)
            key: tuple[str | int, bool]
            if char in exits.letters:
                key = char, words_only
            elif exits.classes and not words_only:
                key = nfa.kinds[char], False
            else:
                return passed
            if key not in state.by_character:
                self.size += 2
                state.by_character[key] = self._state(nfa.after_character(exits, char, words_only=words_only))
            if (following := state.by_character[key]) is None:
                return passed
            state = following
            if self.loose:
                passed |= nfa.accepted(state.members)
        return state.members | passed if passed else state.members

    def _state(self, members: Items) -> State[T] | None:
        if not members:
            return None
        if (state := self._states.get(members)) is None:
            self.size += 8 + len(members) // 2
            state = self._states[members] = State(self, members)
        return state
