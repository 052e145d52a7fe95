"""Trying a profile's patterns on tokens, for the tools that study rules and text."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

from medrules.dsl.clauses import Clause
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import Chars, Pattern
from medrules.engine.compiled import ClauseSet, Compiled
from medrules.engine.sentence import Sentence
from medrules.engine.tables import Tables
from medrules.text.tokens import Token


class Matcher:
    def __init__(self, tables: Tables, lock: AbstractContextManager[Any]) -> None:
        self._patterns = tables.patterns
        self._lock = lock

    def words(self, name: str) -> list[str]:
        """The folded words of a list, with the terms of the label of that name."""
        return self._patterns.words(name)

    def has_character(self, chars: Chars, char: str) -> bool:
        with self._lock:
            return self._patterns.characters(chars)[char]

    def matches(self, pattern: Pattern, tokens: list[Token]) -> bool:
        """Whether the pattern matches exactly these tokens."""
        with self._lock:
            return bool(self._patterns.single(pattern).spanning(tokens, 0, len(tokens)))

    def which(
        self, patterns: Sequence[Pattern], *, loose: bool = False
    ) -> Callable[[list[Token]], list[Pattern]]:
        """A function that gives those of the patterns that match exactly its tokens."""
        with self._lock:
            automaton = self._patterns.automaton(((pattern, pattern) for pattern in patterns), loose=loose)

        def matching(tokens: list[Token]) -> list[Pattern]:
            with self._lock:
                return list(automaton.spanning(tokens, 0, len(tokens)))

        return matching

    def finder(self, clauses: Sequence[Clause]) -> Callable[[Sentence], list[tuple[int, int, Clause]]]:
        """A function that gives the clauses' longest matches from left to right, as ranges of tokens."""
        with self._lock:
            rules = [Rule("template", "", clause.at) for clause in clauses]
            members = [
                Compiled(order, *pair, self._patterns)
                for order, pair in enumerate(zip(rules, clauses, strict=True))
            ]
            wanted = ClauseSet(members, self._patterns)

        def disjoint(sentence: Sentence) -> Iterator[tuple[int, int, Clause]]:
            done = 0
            for at in wanted.automaton.starts(sentence.tokens):
                if at >= done and (hit := wanted.best(sentence, at)):
                    done = hit.last
                    yield hit.first, hit.last, hit.by.clause

        def find(sentence: Sentence) -> list[tuple[int, int, Clause]]:
            with self._lock:
                return list(disjoint(sentence))

        return find
