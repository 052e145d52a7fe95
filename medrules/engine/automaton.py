"""Running patterns over tokens, at one dictionary look-up per token.

States of the deterministic automaton are made when text first reaches them. Nothing backtracks, and a match
is at most `MAX_TOKENS` long, so time is linear in the text whatever the rules say.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator, Mapping
from itertools import compress, count
from typing import Any, Final, Protocol

from medrules.dsl.syntax import Clause, Rule
from medrules.engine.nfa import Exits, Items, Nfa
from medrules.text.tokens import Token

MAX_TOKENS: Final = 64
_NOTHING: Items = frozenset()


class Lookaround(Protocol):
    backward: bool

    def holds(self, tokens: list[Token], at: int) -> bool: ...


class Entry:
    """A compiled clause. A lower `order` was written earlier."""

    __slots__ = ("clause", "contexts", "name", "negated", "order", "rule", "value", "verb")

    def __init__(
        self, order: int, rule: Rule, clause: Clause, contexts: list[tuple[Lookaround, bool]]
    ) -> None:
        self.order = order
        self.rule = rule
        self.clause = clause
        self.contexts = contexts
        self.name = rule.name
        self.verb = clause.verb
        self.value = clause.name.text if clause.name else ""
        self.negated = clause.negated.text if clause.negated else ""

    def allows(self, tokens: list[Token], first: int, last: int) -> bool:
        """Whether the contexts hold around `tokens[first:last]`."""
        for context, wanted in self.contexts:
            if context.holds(tokens, first if context.backward else last) is not wanted:
                return False
        return True

    def may_start(self, tokens: list[Token], first: int) -> bool:
        """Whether the contexts on the left hold."""
        for context, wanted in self.contexts:
            if context.backward and context.holds(tokens, first) is not wanted:
                return False
        return True


class State(dict[Token | None, "State | None"]):
    """Maps a token to the next state, or to None where no pattern can go on."""

    __slots__ = ("accepts", "automaton", "exits", "members", "steps")

    def __init__(self, automaton: Automaton, members: Items) -> None:
        self[None] = None  # Keeps a state truthy, so that `compress` can pick the live ones.
        self.automaton = automaton
        self.members = members
        self.accepts = tuple(automaton.entries[number] for number in sorted(automaton.accepted(members)))
        # By a character that goes on with a word, or else by its kind; by the tests passed, as a negative.
        self.steps: dict[str | int, State | None] = {}
        self.exits: Exits | None = None

    def __missing__(self, token: Token) -> State | None:
        state = self[token] = self.automaton.follow(self, token)
        return state


class _Unbuilt:
    """Stands for the start state until a token needs it."""

    def __init__(self, automaton: Automaton) -> None:
        self._automaton: Automaton = weakref.proxy(automaton)

    def __getitem__(self, token: Token) -> State | None:
        return self._automaton.start()[token]


class Automaton:
    """Matches the patterns of `entries` together. The longest match wins, then the first entry.

    Positions lie between tokens: position i is just before token i. When `loose`, a match may start and end
    inside a token, and words are matched only as they are written.
    """

    __slots__ = (
        "__weakref__",
        "_build",
        "_matches_empty",
        "_nfa",
        "_start",
        "_states",
        "_tests",
        "backward",
        "entries",
        "first",
        "loose",
        "size",
    )

    def __init__(
        self,
        entries: list[Any],
        build: Callable[[], Nfa],
        tests: Mapping[Token, int],
        *,
        backward: bool,
        loose: bool,
    ) -> None:
        """`tests` gives the bits of the whole-token tests that a token passes."""
        self.entries = entries
        self.backward = backward
        self.loose = loose
        self.size = 0
        self._build = build
        self._tests = tests
        self._nfa: Nfa | None = None
        self._start: State | None = None
        self._matches_empty = False
        self._states: dict[Items, State] = {}
        # The state after one token. Stages test it before a call, as most matches end there.
        self.first: State | _Unbuilt = _Unbuilt(self)

    @property
    def nfa(self) -> Nfa:
        self._nfa = self._nfa or self._build()
        return self._nfa

    def start(self) -> State:
        if self._start is None:
            self._start = State(self, self.nfa.start)
            self.first = self._start
            self._matches_empty = bool(self._start.accepts)
        return self._start

    def forget(self) -> None:
        """Drop the states made so far, to bound memory. Results do not change."""
        for state in self._states.values():
            state.clear()
            state.steps.clear()
        self._states.clear()
        if self._start:
            self._start.clear()
            self._start.steps.clear()
            self._start[None] = None
        self.size = 0

    def release(self) -> None:
        """Go back to before the first match, with no cycle left for the collector."""
        self.forget()
        self._nfa = self._start = None
        self.first = _Unbuilt(self)

    def starts(self, tokens: list[Token]) -> Iterator[int]:
        """The positions from which a match is possible at all."""
        return compress(count(), map(self.start().__getitem__, tokens))

    def longest(self, tokens: list[Token], at: int) -> tuple[int, Entry] | None:
        """The winning match of at least one token from position `at`, and the position that it reaches."""
        if self.backward:
            return next(iter(self.matches(tokens, at)), None)
        state = self.first[tokens[at]]
        found: Any = None
        last, limit = at, at + MAX_TOKENS
        while state is not None and last < limit:
            last += 1
            if state.accepts:
                found = last, state.accepts, found
            state = state[tokens[last]]
        while found is not None:
            last, accepts, found = found
            for entry in accepts:
                # `Entry.allows`, written out: this is the hottest loop of all.
                for context, wanted in entry.contexts:
                    if context.holds(tokens, at if context.backward else last) is not wanted:
                        break
                else:
                    return last, entry
        return None

    def matches(self, tokens: list[Token], at: int) -> list[tuple[int, Entry]]:
        """Every match from position `at`, the winner first."""
        step, index = (-1, at - 1) if self.backward else (1, at)
        state = self.first[tokens[index]]
        found: list[tuple[int, Entry]] = []
        reach = at
        while state is not None and abs(reach - at) < MAX_TOKENS:
            index += step
            reach += step
            for entry in state.accepts[::-1]:
                if not entry.contexts or entry.allows(tokens, min(at, reach), max(at, reach)):
                    found.append((reach, entry))
            state = state[tokens[index]]
        found.reverse()
        return found

    def holds(self, tokens: list[Token], at: int) -> bool:
        """Whether anything, even an empty pattern, matches from position `at`."""
        if self.backward:
            at -= 1
        state = self.first[tokens[at]]
        if state is None or self._matches_empty:
            return self._matches_empty
        step = -1 if self.backward else 1
        limit = MAX_TOKENS
        while not state.accepts:
            at += step
            limit -= 1
            if (state := state[tokens[at]]) is None or not limit:
                return False
        return True

    def spanning(self, tokens: list[Token], first: int, last: int) -> tuple[Entry, ...]:
        """The entries whose pattern matches exactly `tokens[first:last]`, contexts aside."""
        state: State | None = self._start or self.start()
        if last - first > MAX_TOKENS:
            return ()
        for token in tokens[first:last]:
            if state is None or (state := state[token]) is None:
                return ()
        return state.accepts if state else ()

    def accepted(self, members: Items) -> frozenset[int]:
        return frozenset(item for item in members if isinstance(item, int) and item < self.nfa.accepting)

    def follow(self, state: State, token: Token) -> State | None:
        self.size += 1
        exits = state.exits or self._exits(state)
        spelt = self._spell(state, exits, token)
        if not exits.tested or not (passed := self._tests[token] & exits.tested):
            return self._state(spelt) if spelt else None
        if (tested := state.steps.get(-passed)) is None:
            self.size += 1
            reached = _NOTHING.union(*[following for bit, following in exits.tests.items() if bit & passed])
            tested = state.steps[-passed] = self._state(reached)
        return self._state(spelt | tested.members) if spelt and tested is not None else tested

    def spelling(self, token: Token) -> tuple[Any, ...]:
        """The entries whose pattern matches just the token's characters."""
        start = self.start()
        state = self._state(self._spell(start, start.exits or self._exits(start), token))
        return () if state is None else state.accepts

    def _spell(self, state: State, exits: Exits, token: Token) -> Items:
        """Where the token's characters lead, or those of its dictionary form."""
        reached = _NOTHING
        surface = token.surface[::-1] if self.backward else token.surface
        if self.loose:
            for skipped in range(len(surface) if state is self._start else bool(surface)):
                reached |= self._read(state, surface[skipped:], words_only=False)
        elif surface:
            if exits.classes or surface[0] in exits.letters:
                reached = self._read(state, surface, words_only=False)
            if token.base and token.base != token.surface:
                base = token.base[::-1] if self.backward else token.base
                if base[0] in exits.letters:
                    reached |= self._read(state, base, words_only=True)
        return reached

    def _exits(self, state: State) -> Exits:
        state.exits = self.nfa.exits(state.members)
        self.size += 8 + len(state.exits.letters) // 2 + 2 * len(state.exits.words)
        return state.exits

    def _read(self, state: State, text: str, *, words_only: bool) -> Items:
        passed, kinds = _NOTHING, self.nfa.kinds
        for char in text:
            exits = state.exits or self._exits(state)
            key: str | int
            if char in exits.letters:
                key = char + "\0" if words_only else char
            elif exits.classes and not words_only:
                key = kinds[char]
            else:
                return passed
            if key not in state.steps:
                self.size += 1
                state.steps[key] = self._state(self.nfa.after_character(exits, char, words_only=words_only))
            if (following := state.steps[key]) is None:
                return passed
            state = following
            if self.loose:
                passed |= self.accepted(state.members)
        return state.members | passed if passed else state.members

    def _state(self, members: Items) -> State | None:
        if not members:
            return None
        if (state := self._states.get(members)) is None:
            self.size += 6 + len(members) // 2
            state = self._states[members] = State(self, members)
        return state
