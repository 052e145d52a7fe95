"""Turning a profile's patterns into automata."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern
from medrules.engine.matching.automaton import Automaton
from medrules.engine.matching.nearby import NearWords
from medrules.engine.matching.nfa import CharSet, Nfa, WordSet
from medrules.engine.matching.token_tests import TokenTests, shape
from medrules.lexicon.model import Lexicon
from medrules.project.sources import Sources

T = TypeVar("T")


class Patterns:
    """Makes automata, which share word sets and token tests. Patterns must have passed the name checks."""

    def __init__(self, sources: Sources) -> None:
        self.normaliser = sources.normaliser
        self.tests = TokenTests(self)
        self._sources = sources
        self._automata: list[Automaton[object]] = []
        self._single: dict[tuple[object, bool], Automaton[None]] = {}
        self._word_sets: dict[tuple[str, bool], WordSet] = {}
        self._near: dict[object, NearWords] = {}
        self._classes: dict[syntax.Chars, CharSet] = {}

    def automaton(
        self, answers: Iterable[tuple[Pattern | WordSet, T]], *, backward: bool = False, loose: bool = False
    ) -> Automaton[T]:
        """For patterns that each come with the answer to give when it matches."""
        pairs = list(answers)

        def build() -> Nfa:
            return Nfa([pattern for pattern, _ in pairs], self, backward=backward)

        automaton = Automaton(
            [answer for _, answer in pairs], build, self.tests, backward=backward, loose=loose
        )
        self._automata.append(automaton)  # type: ignore[arg-type]
        return automaton

    def single(self, pattern: Pattern, *, backward: bool = False) -> Automaton[None]:
        """For one pattern. Those that are written alike share it."""
        key = shape(pattern), backward
        if key not in self._single:
            self._single[key] = self.automaton([(pattern, None)], backward=backward)
        return self._single[key]

    def words(self, name: str) -> list[str]:
        """The folded words of a list, with the terms of the label of that name."""
        words = [self.normaliser.key(word.text) for word in self._sources.lists.get(name, ())]
        for lexicon in self._lexicons_by_label.get(name, ()):
            keys = self._sources.keys(lexicon)
            pairs = zip(keys.keys, keys.rows, strict=True)
            words += [key for key, row in pairs if lexicon.concepts[row].label == name]
        return words

    def spelt(self, pattern: Pattern, *, terms: bool = True, wanted: bool = False) -> set[str]:
        """The folded words that a pattern names, in its lists too. Without `terms`, a label gives none.

        With `wanted`, what follows `except` gives none.
        """
        words: set[str] = set()
        for part in syntax.written_out(pattern, self._sources.patterns, wanted=wanted):
            if isinstance(part, syntax.Word):
                words.add(self.normaliser.key(part.text))
            elif isinstance(part, syntax.Ref) and (terms or part.name in self._sources.lists):
                words |= self._word_set(part.name, backward=False).members
        return words

    def near(self, pattern: Pattern) -> NearWords:
        if (key := shape(pattern)) not in self._near:
            self._near[key] = NearWords(self.spelt(pattern))
        return self._near[key]

    @cached_property
    def _lexicons_by_label(self) -> dict[str, list[Lexicon]]:
        held = [(lexicon, self._sources.labels_in(lexicon)) for lexicon in self._sources.lexicons]
        labels = self._sources.project.config.labels
        return {label: [lexicon for lexicon, inside in held if label in inside] for label in labels}

    def resolve(self, name: str, *, backward: bool) -> Pattern | WordSet:
        if named := self._sources.patterns.get(name):
            return named.pattern
        return self._word_set(name, backward=backward)

    def _word_set(self, name: str, *, backward: bool) -> WordSet:
        def build() -> WordSet:
            words = self._word_set(name, backward=False).members if backward else self.words(name)
            return WordSet(words, backward=backward)

        if (name, backward) not in self._word_sets:
            # A label has a whole dictionary's terms, so the loader keeps them while only rules are edited.
            lexicons = None if name in self._sources.lists else self._lexicons_by_label.get(name)
            self._word_sets[name, backward] = (
                self._sources.derived_from(("words", name, backward), lexicons, build)
                if lexicons
                else build()
            )
        return self._word_sets[name, backward]

    def characters(self, chars: syntax.Chars) -> CharSet:
        if chars not in self._classes:
            self._classes[chars] = CharSet(chars, self.normaliser)
        return self._classes[chars]

    def whole_token(self, pattern: Pattern) -> int:
        return self.tests.bit(pattern)

    def size(self) -> int:
        """Roughly, the number of dictionary entries that matching has made so far."""
        return sum(automaton.size for automaton in self._automata) + len(self.tests)

    def forget(self) -> None:
        for automaton in self._automata:
            automaton.forget()
        self.tests.clear()
