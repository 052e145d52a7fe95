"""One pass over a sentence for every pattern that may start anywhere, so that each stage need not scan."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import compress, count, groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeAlias

from medrules.dsl.clauses import Clause
from medrules.dsl.syntax import EMPTY, MENTION, Pattern, Sequence
from medrules.engine.compiled import C, Compiled, Hit, Setting
from medrules.engine.matching.automaton import MAX_TOKENS, Automaton, State
from medrules.engine.matching.direction import Directions
from medrules.engine.matching.nearby import NearWords
from medrules.engine.matching.nfa import WordSet
from medrules.engine.matching.patterns import Patterns
from medrules.text.tokens import Token

# The matches in a sentence, by the kind of clause that a stage asks for. They come in no order, perhaps
# twice, and their contexts are still to be checked.
Scan: TypeAlias = dict[type[Clause], list[Hit[Any]]]
# The walks that can begin at a token: the state after it, and the step to the next token.
_Walks: TypeAlias = tuple[tuple[State["Sought"], int], ...]
_first = attrgetter("first")


class Sought(NamedTuple):
    """With `beside`, the pattern is one of the clause's contexts, and that finds its own words from there."""

    pattern: Pattern | WordSet
    kind: type[Clause]
    clause: Compiled[Clause]
    loose: bool = False
    beside: Automaton[None] | None = None


def in_context(clause: Clause) -> Pattern:
    """The clause's pattern with a required context on each side, which matches wherever the clause does."""
    wanted = (context for context in clause.contexts if context.wanted and context.pattern != MENTION)
    required = {context.where: context.pattern for context in wanted}
    return Sequence((required.get("after", EMPTY), clause.pattern, required.get("before", EMPTY)))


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

    A clause whose own words are common is looked for by a rarer context. If it must be `near` some words,
    those are its gate: it is not looked for where they are absent.

    A clause in `by_context` is looked for with its contexts on both sides. Its stage then asks for what lies
    `within` those matches.
    """

    def __init__(self, sought: Iterable[Sought], by_context: Iterable[Sought], patterns: Patterns) -> None:
        self._patterns = patterns
        self._directions = Directions(patterns)
        self._alone: dict[Compiled[Clause], Automaton[None]] = {}
        self._sought: dict[NearWords | None, list[Sought]] = defaultdict(list)
        for each in sought:
            self._sought[self._gate(each.clause)].append(self._by_rarest(each))
        for each in by_context:
            clause = each.clause.clause
            rare = self._directions.is_rare(clause.pattern)
            wide = each if rare else each._replace(pattern=in_context(clause))
            self._sought[self._gate(each.clause)].append(wide)
            self._alone[each.clause] = patterns.single(clause.pattern)
        self.gates = frozenset(filter(None, self._sought))
        self._starts: dict[frozenset[NearWords], _Starts] = {}

    def _gate(self, clause: Compiled[Clause]) -> NearWords | None:
        gate = next((words for words, wanted in clause.nearby if wanted), None)
        return gate if gate and self._directions.matches_often(clause.clause.pattern) else None

    def _by_rarest(self, sought: Sought) -> Sought:
        clause = sought.clause.clause
        sides = {
            context.pattern: context.where
            for context in clause.contexts
            if context.wanted and context.where != "near" and context.pattern != MENTION
        }
        if sought.loose or not sides or not self._directions.matches_often(clause.pattern):
            return sought
        if (rarest := self._directions.much_rarer(clause.pattern, sides)) is None:
            return sought
        beside = self._patterns.single(clause.pattern, backward=sides[rarest] == "before")
        return sought._replace(pattern=rarest, beside=beside)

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

    def __len__(self) -> int:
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
        for at in compress(count(), walks):
            for state, step in walks[at]:
                if state.accepts or state[tokens[at + step]] is not None:
                    _walk(tokens, at, state, step, found)
        return found

    def within(self, sentence: Setting, wide: Iterable[Hit[C]]) -> list[Hit[C]]:
        """From the matches of clauses together with their contexts to the matches of the clauses alone."""
        tokens = sentence.tokens
        starts: dict[Compiled[C], set[int]] = defaultdict(set)
        for hit in wide:
            starts[hit.by].update(range(hit.first, hit.last))
        hits = []
        for clause, places in starts.items():
            automaton = self._alone[clause]
            first_step = automaton.start
            for at in places:
                if first_step[tokens[at]] is not None and clause.may_start(sentence, at):
                    reached = (last for last, _ in automaton.walk(tokens, at))
                    hits += [Hit(at, last, clause) for last in reached if clause.allows(sentence, at, last)]
        return hits

    def winners_within(self, sentence: Setting, wide: Iterable[Hit[C]]) -> list[Hit[C]]:
        """The same, from left to right, with only the longest and first written at each start."""
        ordered = sorted(self.within(sentence, wide), key=precedence)
        return [next(hits) for _, hits in groupby(ordered, _first)]


def _walk(tokens: list[Token], at: int, state: State[Sought] | None, step: int, found: Scan) -> None:
    """Go on from `state`, which token `at` led to."""
    index, limit = at, at + step * MAX_TOKENS
    while state is not None and index != limit:
        for _, kind, clause, _, beside in state.accepts:
            hit = Hit(at, index + 1, clause) if step > 0 else Hit(index, at + 1, clause)
            if beside:
                _add_beside(tokens, hit, beside, kind, found)
            else:
                found.setdefault(kind, []).append(hit)
        index += step
        state = state[tokens[index]]


def _add_beside(
    tokens: list[Token], context: Hit[Clause], words: Automaton[None], kind: type[Clause], found: Scan
) -> None:
    edge = context.first if words.backward else context.last
    for reach, _ in words.walk(tokens, edge):
        found.setdefault(kind, []).append(Hit(min(edge, reach), max(edge, reach), context.by))


def precedence(hit: Hit[C]) -> tuple[int, int, int]:
    """Sorts by start, and there the longest and first written first."""
    return hit.first, -hit.last, hit.by.order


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
    """Of hits from left to right, those that do not start inside an earlier one."""
    kept: list[Hit[C]] = []
    for hit in hits:
        if not kept or hit.first >= kept[-1].last:
            kept.append(hit)
    return kept
