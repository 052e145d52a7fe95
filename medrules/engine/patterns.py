"""Turning a profile's patterns into automata."""

import weakref
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from medrules.dsl import syntax
from medrules.dsl.syntax import Clause, Pattern, Rule
from medrules.engine.automaton import Automaton, Entry, Lookaround
from medrules.engine.nfa import CharSet, Nfa, WordSet
from medrules.engine.token_tests import TokenTests, shape
from medrules.lexicon.model import Lexicon
from medrules.project.sources import Sources
from medrules.text.tokens import Token

EMPTY = syntax.Sequence(())


class MentionEdges:
    """The contexts `after mention` and `before mention`. The modality stage fills in `positions`."""

    __slots__ = ("backward", "positions")

    def __init__(self, *, backward: bool) -> None:
        self.backward = backward
        self.positions: set[int] = set()

    def holds(self, tokens: list[Token], at: int) -> bool:
        return at in self.positions


class Patterns:
    """Makes automata, which share word sets and token tests. Patterns must have passed the name checks."""

    def __init__(self, sources: Sources) -> None:
        self.folder = sources.folder
        self.mention_starts = MentionEdges(backward=False)
        self.mention_ends = MentionEdges(backward=True)
        self._sources = sources
        self._automata: list[Automaton] = []
        self._contexts: dict[tuple[object, bool], Automaton] = {}
        self._word_sets: dict[tuple[str, bool], WordSet] = {}
        self.tests = TokenTests(weakref.proxy(self))
        self._classes: dict[syntax.Chars, CharSet] = {}
        self._memos: list[dict[Token, Any]] = [self.tests]

    def entry(self, order: int, rule: Rule, clause: Clause) -> Entry:
        cheapest_first = sorted(clause.contexts, key=lambda it: (it.pattern != syntax.MENTION, not it.wanted))
        return Entry(order, rule, clause, [(self._lookaround(it), it.wanted) for it in cheapest_first])

    def _lookaround(self, context: syntax.Context) -> Lookaround:
        if context.pattern == syntax.MENTION:
            return self.mention_ends if context.where == "after" else self.mention_starts
        return self.plain(context.pattern, backward=context.where == "after")

    def automaton(
        self, entries: Iterable[Entry], *, backward: bool = False, loose: bool = False
    ) -> Automaton:
        listed = list(entries)
        return self.custom([(entry.clause.pattern or EMPTY, entry) for entry in listed], backward, loose)

    def plain(self, pattern: Pattern, *, backward: bool = False) -> Automaton:
        """An automaton for one pattern, for `holds` and `spanning`."""
        key = shape(pattern), backward
        if key not in self._contexts:
            self._contexts[key] = self.custom([(pattern, None)], backward, False)
        return self._contexts[key]

    def custom(
        self, pairs: Sequence[tuple[Pattern | WordSet, object]], backward: bool, loose: bool
    ) -> Automaton:
        def build() -> Nfa:
            return Nfa([pattern for pattern, _ in pairs], self, backward=backward)

        entries = [entry for _, entry in pairs]
        self._automata.append(Automaton(entries, build, self.tests, backward=backward, loose=loose))
        return self._automata[-1]

    def words(self, name: str) -> list[str]:
        """The folded words of a list, with the terms of the label of that name."""
        words = [self.folder.key(word.text) for word in self._sources.lists.get(name, ())]
        for lexicon in self._lexicons_by_label.get(name, ()):
            keys = self._sources.keys(lexicon)
            pairs = zip(keys.keys, keys.rows, strict=True)
            words += [key for key, row in pairs if lexicon.concepts[row].label == name]
        return words

    @cached_property
    def _lexicons_by_label(self) -> dict[str, list[Lexicon]]:
        held = [(lexicon, self._sources.labels_in(lexicon)) for lexicon in self._sources.lexicons]
        labels = self._sources.project.config.labels
        return {label: [lexicon for lexicon, own in held if label in own] for label in labels}

    def resolve(self, name: str, *, backward: bool) -> Pattern | WordSet:
        if named := self._sources.patterns.get(name):
            return named.pattern
        return self._word_set(name, backward=backward)

    def _word_set(self, name: str, *, backward: bool) -> WordSet:
        if (name, backward) not in self._word_sets:
            words = self._word_set(name, backward=False).members if backward else self.words(name)
            self._word_sets[name, backward] = WordSet(words, backward=backward)
        return self._word_sets[name, backward]

    def characters(self, chars: syntax.Chars) -> CharSet:
        if chars not in self._classes:
            self._classes[chars] = CharSet(chars, self.folder)
        return self._classes[chars]

    def whole_token(self, pattern: Pattern) -> int:
        return self.tests.bit(pattern)

    def memo(self) -> dict[Token, Any]:
        """A table by token, which counts towards `size` and is emptied whenever the states are."""
        self._memos.append({})
        return self._memos[-1]

    def size(self) -> int:
        """Roughly, the number of dictionary entries that matching has made so far."""
        return sum(automaton.size for automaton in self._automata) + sum(map(len, self._memos))

    def forget(self) -> None:
        for automaton in self._automata:
            automaton.forget()
        for memo in self._memos:
            memo.clear()

    def release(self) -> None:
        """Automata are cyclic. Left to the collector, those of many edits would go in one long pause."""
        self.forget()
        self.tests.drop_speller()
        for automaton in self._automata:
            automaton.release()
        for made in (self._automata, self._contexts, self._word_sets, self._memos):
            made.clear()
