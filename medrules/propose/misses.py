"""A second opinion on the terms that the rules miss, for a profile whose rules miss little.

There, most words that look like findings and are not extracted are none, and a word's neighbours say more
than its ending. The weights are those of a logistic regression on the MedTxt training reports, rounded.
"""

from math import exp, log

from medrules.engine import Extractor, Sentence
from medrules.model.results import DISEASE
from medrules.propose.instance import Instance
from medrules.text.tokens import Token

_PATTERNS = "miss-conjunction", "miss-predicate", "miss-good-ending", "miss-bad-ending"
_LONGEST_CONJUNCTION, _LONGEST_PREDICATE = 2, 4
_BASE = -1.1
_WEIGHTS = {
    "bootstrapped": 0.45,
    "listed with a finding": 2.0,
    "stated": 1.4,
    "good ending": 1.9,
    "bad ending": -0.7,
    "known word": -0.4,
    "one word": -1.1,
    "latin": 1.4,
}


class Misses:
    """It has an opinion only if the profile has all the patterns that it reads."""

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor
        sources = extractor.sources
        self.is_used = all(name in sources.patterns for name in _PATTERNS)
        self._known = {
            sources.normaliser.key(word.text) for words in sources.lists.values() for word in words
        }

    def observe(self, instance: Instance, sentence: Sentence, first: int, last: int) -> None:
        """Counts what stands around the missed tokens from `first` up to `last`."""
        tokens, findings = sentence.tokens, [span for span in sentence.spans if span.label == DISEASE]
        gaps = (tokens[span.last : first] or tokens[last : span.first] for span in findings)
        instance.observed += 1
        instance.listed += any(
            self._matches("miss-conjunction", gap) for gap in gaps if 0 < len(gap) <= _LONGEST_CONJUNCTION
        )
        instance.stated += any(
            self._matches("miss-predicate", tokens[last:end])
            for end in range(last + 1, last + _LONGEST_PREDICATE + 1)
        )
        if instance.observed == 1:
            ending = tokens[last - 1 : last]
            instance.ends_well = self._matches("miss-good-ending", ending)
            instance.ends_badly = self._matches("miss-bad-ending", ending)

    def _signs(self, instance: Instance, confidence: float) -> dict[str, float]:
        return {
            "bootstrapped": log((confidence + 0.01) / (1.01 - confidence)),
            "listed with a finding": instance.listed / instance.observed,
            "stated": instance.stated / instance.observed,
            "good ending": instance.ends_well,
            "bad ending": instance.ends_badly and not instance.ends_well,
            "known word": instance.key in self._known,
            "one word": len(instance.tags) == 1,
            "latin": instance.key.isascii(),
        }

    def revised(self, instance: Instance, confidence: float) -> float:
        """A term that bootstrapping has ruled out stays so."""
        if not (instance.observed and confidence):
            return confidence
        odds = _BASE + sum(
            _WEIGHTS[name] * value for name, value in self._signs(instance, confidence).items()
        )
        # The reports have few misses that recur in good patterns, as a ward's own words do. Those stay high.
        is_new = not (instance.ends_badly or instance.key in self._known)
        return max(1 / (1 + exp(-odds)), is_new * confidence**2)

    def _matches(self, name: str, tokens: list[Token]) -> bool:
        return self._extractor.matcher.matches(self._extractor.sources.patterns[name].pattern, tokens)
