"""One pass over a sentence for every pattern that may start anywhere, so that each stage need not scan."""

from collections import defaultdict
from functools import cached_property
from itertools import compress, count, filterfalse
from operator import itemgetter
from typing import TypeAlias

from medrules.dsl import syntax
from medrules.dsl.syntax import Clause, Pattern
from medrules.engine.automaton import MAX_TOKENS, Automaton, Entry, State
from medrules.engine.direction import rarer_at_end
from medrules.engine.nfa import WordSet
from medrules.engine.patterns import Patterns
from medrules.text.tokens import Token

# A clause that matched `tokens[first:last]`.
Hit: TypeAlias = tuple[int, int, Entry]
# Hits, contexts aside, by the table that asked for them: by start, and the last is that start's best.
Survey: TypeAlias = dict[object, list[Hit]]
# For each automaton that can read a token first: the state after it, and the step to the next token.
_Walks: TypeAlias = tuple[tuple[State, int], ...]
_Found: TypeAlias = tuple[int, int, int, object, Entry]


class Surveyor:
    """Each pattern is looked for from its rarer end, so that most walks end at their first step."""

    def __init__(self, patterns: Patterns) -> None:
        self._patterns = patterns
        self._wanted: list[tuple[Pattern | WordSet, bool, object, Entry]] = []
        self._walks: dict[Token, _Walks] = patterns.memo()

    def add(self, table: object, pattern: Pattern | WordSet, entry: Entry, *, loose: bool = False) -> None:
        self._wanted.append((pattern, loose, table, entry))

    @cached_property
    def _automata(self) -> list[Automaton]:
        groups: dict[tuple[bool, bool], list[tuple[Pattern | WordSet, object]]] = defaultdict(list)
        for number, (pattern, loose, table, entry) in enumerate(self._wanted):
            # A ready-made word set is spelt forwards.
            backward = not (loose or isinstance(pattern, WordSet)) and rarer_at_end(pattern, self._patterns)
            groups[backward, loose].append((pattern, (-number, table, entry)))
        return [self._patterns.custom(pairs, *how) for how, pairs in groups.items()]

    def survey(self, tokens: list[Token]) -> Survey:
        try:
            starts: tuple[_Walks, ...] = itemgetter(*tokens)(self._walks)
        except KeyError:
            self._learn(tokens)
            starts = itemgetter(*tokens)(self._walks)
        found: list[_Found] = []
        for at in compress(count(), starts):
            for state, step in starts[at]:
                if state.accepts or state[tokens[at + step]] is not None:
                    _walk(tokens, at, state, step, found)
        if not found:
            return {}
        survey: Survey = {}
        found.sort()
        for first, last, _, table, entry in found:
            if table in survey:
                survey[table].append((first, last, entry))
            else:
                survey[table] = [(first, last, entry)]
        return survey

    def _learn(self, tokens: list[Token]) -> None:
        for token in filterfalse(self._walks.__contains__, tokens):
            firsts = [(it.first[token], -1 if it.backward else 1) for it in self._automata]
            self._walks[token] = tuple([(state, step) for state, step in firsts if state is not None])


def _walk(tokens: list[Token], at: int, state: State | None, step: int, found: list[_Found]) -> None:
    """Go on from `state`, which token `at` led to."""
    index, limit = at, at + step * MAX_TOKENS
    while state is not None and index != limit:
        if state.accepts:
            place = (at, index + 1) if step > 0 else (index, at + 1)
            for accepted in state.accepts:
                found.append(place + accepted)
        index += step
        state = state[tokens[index]]


def winners(tokens: list[Token], hits: list[Hit]) -> list[Hit]:
    """For each start, from the right, the longest and first-written hit whose contexts hold."""
    best = []
    settled = -1
    for hit in reversed(hits):
        first, last, entry = hit
        if first != settled and (not entry.contexts or entry.allows(tokens, first, last)):
            best.append(hit)
            settled = first
    return best


def in_context(clause: Clause) -> Pattern:
    """The clause's pattern with a required context on each side, which matches wherever the clause does."""
    assert clause.pattern is not None
    required = {it.where: it.pattern for it in clause.contexts if it.wanted}
    parts = (required.get("after"), clause.pattern, required.get("before"))
    return syntax.Sequence(tuple(part for part in parts if part is not None))
