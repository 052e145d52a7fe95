"""One pass over a sentence for every pattern that may start anywhere, so that each stage need not scan."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import compress, count
from operator import attrgetter, itemgetter
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from medrules.dsl.clauses import Clause
from medrules.dsl.syntax import MENTION, Pattern, Sequence
from medrules.engine.compiled import C, Compiled, Hit, Setting
from medrules.engine.matching.automaton import MAX_TOKENS, Automaton, State
from medrules.engine.matching.direction import Directions
from medrules.engine.matching.nearby import NearWords
from medrules.engine.matching.nfa import WordSet
from medrules.engine.matching.patterns import Patterns
from medrules.text.tokens import Token

# The matches in a sentence, by the kind of clause that a stage asks for. They come in no order, and
# their contexts are still to be checked.
Scan: TypeAlias = dict[type[Clause], list[Hit[Any]]]
# The walks that can begin at a token: the state after it, and the step to the next token.
_Walks: TypeAlias = tuple[tuple[State["Sought"], int], ...]
_first = attrgetter("first")
# There is room for a clause's words and a context.
_LONGEST_WALK = 2 * MAX_TOKENS


class Beside(Struct, frozen=True, gc=False):
    """Leads from a match that has a context in it to the clause's own `words`, from its start or its end."""

    words: Automaton[None]
    from_start: bool


class Sought(Struct, frozen=True, eq=False):
    pattern: Pattern | WordSet
    kind: type[Clause]
    clause: Compiled[Clause]
    loose: bool = False
    beside: Beside | None = None


class _Starts(dict[Token, _Walks]):
    def __init__(self, automata: list[Automaton[Sought]]) -> None:
        self._firsts = [(automaton.start, -1 if automaton.backward else 1) for automaton in automata]

    def __missing__(self, token: Token) -> _Walks:
        walks = self[token] = tuple(
            [(state, step) for start, step in self._firsts if (state := start[token]) is not None]
        )
        return walks


class Scanner:
    """Each pattern is looked for from its rarer end, so that most walks end at their first step.

    A clause whose own words are common is looked for by a context, or together with one. If they are in
    nearly every sentence and must be `near` some others, those are its gate: it is not looked for where they
    are absent.
    """

    def __init__(self, sought: Iterable[Sought], patterns: Patterns) -> None:
        self._patterns = patterns
        self._directions = Directions(patterns)
        self._sought: dict[NearWords | None, list[Sought]] = defaultdict(list)
        for each in sought:
            self._sought[self._gate(each.clause)].append(self._by_rarest(each))
        self.gates = frozenset(filter(None, self._sought))
        self._starts: dict[frozenset[NearWords], _Starts] = {}

    def _gate(self, clause: Compiled[Clause]) -> NearWords | None:
        gate = next((words for words, wanted in clause.nearby if wanted), None)
        return gate if gate and self._directions.matches_everywhere(clause.clause.pattern) else None

    def _by_rarest(self, sought: Sought) -> Sought:
        clause = sought.clause.clause
        if sought.loose or not clause.contexts or not self._directions.matches_often(clause.pattern):
            return sought
        # Each way has a pattern, the edge of its match to go on from, and whether that is backwards.
        ways: list[tuple[Pattern, bool, bool]] = []
        for context in clause.contexts:
            if context.wanted and context.where != "near" and context.pattern != MENTION:
                follows = context.where == "before"
                both = (clause.pattern, context.pattern) if follows else (context.pattern, clause.pattern)
                if not self._directions.can_be_empty(context.pattern):
                    ways += [(context.pattern, follows, follows), (Sequence(both), follows, not follows)]
        if not ways:
            return sought
        pattern, from_start, backward = min(ways, key=lambda way: self._directions.cost(way[0]))
        if self._directions.cost(clause.pattern) <= self._directions.cost(pattern):
            return sought
        words = self._patterns.single(clause.pattern, backward=backward)
        return replace(sought, pattern=pattern, beside=Beside(words, from_start))

    @cached_property
    def _automata(self) -> list[tuple[NearWords | None, Automaton[Sought]]]:
        groups: dict[tuple[NearWords | None, bool, bool], list[Sought]] = defaultdict(list)
        for gate, members in self._sought.items():
            for sought in members:
                pattern = sought.pattern
                # A ready-made word set is spelt forwards.
                forwards = (
                    sought.loose or isinstance(pattern, WordSet) or not self._directions.rarer_at_end(pattern)
                )
                groups[gate, not forwards, sought.loose].append(sought)
        make = self._patterns.automaton
        return [
            (gate, make([(each.pattern, each) for each in group], backward=backward, loose=loose))
            for (gate, backward, loose), group in groups.items()
        ]

    def size(self) -> int:
        """The number of dictionary entries that scanning has made."""
        return sum(map(len, self._starts.values()))

    def clear(self) -> None:
        self._starts.clear()

    def scan(self, tokens: list[Token], absent: frozenset[NearWords] = frozenset()) -> Scan:
        if (starts := self._starts.get(absent)) is None:
            automata = [automaton for gate, automaton in self._automata if gate not in absent]
            starts = self._starts[absent] = _Starts(automata)
        walks: tuple[_Walks, ...] = itemgetter(*tokens)(starts)
        found: Scan = {}
        edges: dict[tuple[Sought, int], Automaton[None]] = {}
        for at in compress(count(), walks):
            for first, step in walks[at]:
                following = first[tokens[at + step]]
                if following is None and not first.accepts:
                    continue
                state, index = first, at
                while True:
                    for sought in state.accepts:
                        start, end = (at, index + 1) if step > 0 else (index, at + 1)
                        if beside := sought.beside:
                            edges[sought, start if beside.from_start else end] = beside.words
                        elif end - start <= MAX_TOKENS:
                            found.setdefault(sought.kind, []).append(Hit(start, end, sought.clause))
                    index += step
                    if following is None or index == at + step * _LONGEST_WALK:
                        break
                    state, following = following, following[tokens[index + step]]
        for (sought, edge), words in edges.items():
            for reach, _ in words.walk(tokens, edge):
                hit = Hit(reach, edge, sought.clause) if words.backward else Hit(edge, reach, sought.clause)
                found.setdefault(sought.kind, []).append(hit)
        return found


def allowed(sentence: Setting, hits: Iterable[Hit[C]]) -> list[Hit[C]]:
    """The hits whose contexts hold, in order of precedence."""
    return sorted([hit for hit in hits if hit.by.allows(sentence, hit.first, hit.last)], key=precedence)


def precedence(hit: Hit[C]) -> tuple[int, int, int]:
    """Sorts by start, and there the longest and first written first."""
    return hit.first, -hit.last, hit.by.order


def winners(sentence: Setting, hits: list[Hit[C]]) -> list[Hit[C]]:
    """From left to right, for each start the longest and first-written hit whose contexts hold."""
    best: dict[int, Hit[C]] = {}
    for hit in hits:
        known = best.get(hit.first)
        wins = known is None or (hit.last, known.by.order) > (known.last, hit.by.order)
        if wins and hit.by.allows(sentence, hit.first, hit.last):
            best[hit.first] = hit
    return sorted(best.values(), key=_first)


def leftmost(hits: list[Hit[C]]) -> list[Hit[C]]:
    """Of hits from left to right, those that do not start inside an earlier one."""
    kept: list[Hit[C]] = []
    for hit in hits:
        if not kept or hit.first >= kept[-1].last:
            kept.append(hit)
    return kept
