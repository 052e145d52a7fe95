"""One pass over a sentence for every pattern that may start anywhere, so that each stage need not scan."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import compress, count
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeAlias

from medrules.dsl.clauses import Clause
from medrules.dsl.syntax import Pattern
from medrules.engine.compiled import C, Compiled, Hit, Setting
from medrules.engine.matching.automaton import MAX_TOKENS, Automaton, State
from medrules.engine.matching.direction import rarer_at_end
from medrules.engine.matching.nfa import WordSet
from medrules.engine.matching.patterns import Patterns
from medrules.text.tokens import Token

# The matches in a sentence, contexts aside and in no order, by the kind of clause that a stage asks for.
Scan: TypeAlias = dict[type[Clause], list[Hit[Any]]]
# The walks that can begin at a token: the state after it, and the step to the next token.
_Walks: TypeAlias = tuple[tuple[State["Sought"], int], ...]


class Sought(NamedTuple):
    pattern: Pattern | WordSet
    kind: type[Clause]
    clause: Compiled[Clause]
    loose: bool = False


class Scanner(dict[Token, _Walks]):
    """Each pattern is looked for from its rarer end, so that most walks end at their first step."""

    def __init__(self, sought: Iterable[Sought], patterns: Patterns) -> None:
        self._sought = list(sought)
        self._patterns = patterns

    @cached_property
    def _automata(self) -> list[Automaton[Sought]]:
        groups: dict[tuple[bool, bool], list[Sought]] = defaultdict(list)
        for sought in self._sought:
            pattern = sought.pattern
            # A ready-made word set is spelt forwards.
            forwards = (
                sought.loose or isinstance(pattern, WordSet) or not rarer_at_end(pattern, self._patterns)
            )
            groups[not forwards, sought.loose].append(sought)
        return [
            self._patterns.automaton([(each.pattern, each) for each in group], backward=backward, loose=loose)
            for (backward, loose), group in groups.items()
        ]

    def __missing__(self, token: Token) -> _Walks:
        states = [(automaton.start[token], -1 if automaton.backward else 1) for automaton in self._automata]
        walks = self[token] = tuple([(state, step) for state, step in states if state is not None])
        return walks

    def scan(self, tokens: list[Token]) -> Scan:
        walks: tuple[_Walks, ...] = itemgetter(*tokens)(self)
        found: Scan = {}
        for at in compress(count(), walks):
            for state, step in walks[at]:
                if state.accepts or state[tokens[at + step]] is not None:
                    _walk(tokens, at, state, step, found)
        return found


def _walk(tokens: list[Token], at: int, state: State[Sought] | None, step: int, found: Scan) -> None:
    """Go on from `state`, which token `at` led to."""
    index, limit = at, at + step * MAX_TOKENS
    while state is not None and index != limit:
        for _, kind, clause, _ in state.accepts:
            hit = Hit(at, index + 1, clause) if step > 0 else Hit(index, at + 1, clause)
            found.setdefault(kind, []).append(hit)
        index += step
        state = state[tokens[index]]


def winners(sentence: Setting, hits: list[Hit[C]]) -> list[Hit[C]]:
    """For each start, the longest and first-written hit whose contexts hold."""
    best: dict[int, Hit[C]] = {}
    for hit in hits:
        known = best.get(hit.first)
        wins = known is None or (hit.last, known.by.order) > (known.last, hit.by.order)
        if wins and hit.by.allows(sentence, hit.first, hit.last):
            best[hit.first] = hit
    return list(best.values())


def leftmost(hits: list[Hit[C]]) -> list[Hit[C]]:
    """From left to right, the hits that do not start inside an earlier one."""
    kept: list[Hit[C]] = []
    for hit in sorted(hits, key=attrgetter("first")):
        if not kept or hit.first >= kept[-1].last:
            kept.append(hit)
    return kept
