"""The words that a profile's rules and lexicons know, against which the tokenizer's cuts are checked."""

from collections.abc import Iterable

from medrules.dsl.clauses import Clause, Link, When
from medrules.dsl.syntax import Choice
from medrules.engine.matching.patterns import Patterns
from medrules.engine.search import word_search
from medrules.engine.terms import Terms
from medrules.text.characters import SPACE

_LONGEST = 8


class KnownWords:
    def __init__(self, clauses: Iterable[Clause], patterns: Patterns, terms: Terms) -> None:
        listed = list(clauses)
        self._terms = terms
        inflects = patterns.normaliser.edges.inflects

        def with_stems(words: set[str]) -> set[str]:
            return words | {word[:-1] for word in words if len(word) > 2 and inflects(word)}

        everything = Choice(tuple(pattern for clause in listed for pattern in clause.patterns()))
        self._words = with_stems(patterns.spelt(everything, terms=False))
        cue_patterns = Choice(tuple(clause.pattern for clause in listed if isinstance(clause, When | Link)))
        every_cue = with_stems(patterns.spelt(cue_patterns, terms=False, wanted=True))
        cues = {word for word in every_cue if len(word) > 1}
        spaced = (
            f"{word[:at]}{SPACE}{word[at:]}"
            for word in cues
            if SPACE not in word and not word.isascii()
            for at in range(1, len(word))
            # 有 無 is two answers, not one word.
            if not (word[:at] in every_cue and word[at:] in every_cue)
        )
        self.spaced_cues = frozenset(spaced)
        # The cue words in a text, also those with a stray space in them.
        self.search_cues = word_search([*cues, *self.spaced_cues], terms.commonest)

    def __contains__(self, word: str) -> bool:
        return word in self._words or word in self._terms

    def reach_before(self, text: str, at: int) -> int:
        """Where the longest known word that ends at `at` starts; `at` if there is none."""
        return next((start for start in range(max(at - _LONGEST, 0), at) if text[start:at] in self), at)

    def reach_after(self, text: str, at: int) -> int:
        """Where the longest known word that starts at `at` ends; `at` if there is none."""
        return next((end for end in range(min(at + _LONGEST, len(text)), at, -1) if text[at:end] in self), at)
