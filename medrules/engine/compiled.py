"""Clauses that are ready to match, alone and in sets."""

from collections.abc import Container, Sequence
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from medrules.dsl.clauses import Clause
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import MENTION
from medrules.engine.matching.automaton import MAX_TOKENS, Automaton
from medrules.engine.matching.nearby import NearWords
from medrules.engine.matching.patterns import Patterns
from medrules.text.tokens import Token

C = TypeVar("C", bound=Clause, covariant=True)


class Setting(Protocol):
    """What a clause can see of a sentence."""

    tokens: list[Token]
    mention_starts: Container[int]
    mention_ends: Container[int]
    switched_off: "frozenset[Compiled[Any]]"

    def is_near(self, words: NearWords) -> bool: ...


# A context: its automaton, whether that looks backward from the start of a match or on from its end, and
# whether it is wanted. With no automaton it looks for the edge of a mention.
_Condition: TypeAlias = tuple[Automaton[None] | None, bool, bool]


class Compiled(Generic[C]):
    """A clause with its contexts compiled. A lower `order` was written earlier."""

    __slots__ = ("clause", "conditions", "name", "nearby", "order", "rule")

    def __init__(self, order: int, rule: Rule, clause: C, patterns: Patterns) -> None:
        self.order = order
        self.rule = rule
        self.name = rule.name
        self.clause = clause
        self.conditions: list[_Condition] = []
        # The words of each `near` context, and whether they are wanted.
        self.nearby = [
            (patterns.near(each.pattern), each.wanted) for each in clause.contexts if each.where == "near"
        ]
        beside = (context for context in clause.contexts if context.where != "near")
        for context in sorted(beside, key=lambda each: (each.pattern != MENTION, not each.wanted)):
            backward = context.where == "after"
            automaton = (
                None if context.pattern == MENTION else patterns.single(context.pattern, backward=backward)
            )
            self.conditions.append((automaton, backward, context.wanted))

    def allows(self, sentence: Setting, first: int, last: int) -> bool:
        """Whether the contexts hold around `tokens[first:last]`."""
        for automaton, backward, wanted in self.conditions:
            if automaton:
                found = automaton.holds(sentence.tokens, first if backward else last)
            else:
                found = first in sentence.mention_ends if backward else last in sentence.mention_starts
            if found is not wanted:
                return False
        if self.nearby and any(sentence.is_near(words) is not wanted for words, wanted in self.nearby):
            return False
        return self not in sentence.switched_off


class Hit(Struct, Generic[C], gc=False):
    """A clause matched `tokens[first:last]`."""

    first: int
    last: int
    by: Compiled[C]


class Stretch(Struct, Generic[C], gc=False):
    """A clause matched `text[start:end]`."""

    start: int
    end: int
    by: Compiled[C]


class ClauseSet(Generic[C]):
    """Clauses that compete for the same words. The longest match wins, then the first written."""

    def __init__(
        self,
        members: Sequence[Compiled[C]],
        patterns: Patterns,
        *,
        backward: bool = False,
        loose: bool = False,
    ) -> None:
        self.backward = backward
        answers = [(member.clause.pattern, member) for member in members]
        self.automaton = patterns.automaton(answers, backward=backward, loose=loose)

    def best(self, sentence: Setting, at: int) -> Hit[C] | None:
        """The winning match of at least one token from position `at`."""
        tokens = sentence.tokens
        state = self.automaton.start[tokens[at - 1 if self.backward else at]]
        if state is None:
            return None
        # This is `Automaton.walk` written out, as it is the hottest loop of all.
        step, index = (-1, at - 1) if self.backward else (1, at)
        reached = []
        reach, limit = at, at + step * MAX_TOKENS
        while state is not None and reach != limit:
            index += step
            reach += step
            if state.accepts:
                reached.append((reach, state.accepts))
            state = state[tokens[index]]
        while reached:
            reach, members = reached.pop()
            first, last = (reach, at) if step < 0 else (at, reach)
            for member in members:
                if member.allows(sentence, first, last):
                    return Hit(first, last, member)
        return None

    def hits(self, sentence: Setting, at: int) -> list[Hit[C]]:
        """Every match from position `at`, the winner first."""
        found = []
        for reach, members in self.automaton.walk(sentence.tokens, at):
            first, last = (reach, at) if self.backward else (at, reach)
            found += [Hit(first, last, member) for member in members if member.allows(sentence, first, last)]
        return found

    def all_hits(self, sentence: Setting) -> list[Hit[C]]:
        """Every match in the sentence, by start."""
        return [hit for at in self.automaton.starts(sentence.tokens) for hit in self.hits(sentence, at)]
