"""Espresso for single terms: the reliability of patterns and of terms, each computed from the other."""

from array import array
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from heapq import nlargest
from itertools import compress, islice
from operator import mul
from statistics import fmean

from msgspec import Struct

from medrules.propose.composition import Composition, LexiconEndings
from medrules.propose.confidence import confidences, priors
from medrules.propose.instance import Instance
from medrules.propose.model import PatternHit
from medrules.propose.patterns import Patterns

# Each is the weight of the evidence that is assumed missing, so that a little evidence earns a low score.
_PATTERN_DOUBT = 0.4
_TERM_DOUBT = 2.0
# A known non-entity counts against a pattern as much as this many unknown terms do.
_NEGATIVE_WEIGHT = 4.0
# A term is compared with this many of the most reliable terms behind each pattern.
_SOURCES = 4
# Promoted in each round: this share of the seeds' number, if they reach this confidence.
_GROWTH = 0.15
_PROMOTION = 0.6
# A pattern that does no better than chance is generic. In a list of diagnoses, though, chance does well.
_HIGHEST_BASE_RATE = 0.15
_BEST = 20
_PATTERNS_SHOWN = 4


class Settings(Struct, frozen=True):
    """`composition` and `negatives` can be switched off to measure what they give."""

    rounds: int = 3
    composition: bool = True
    negatives: bool = True


class Round(Struct, frozen=True):
    """What a round did. Drift shows as the best terms turning over while their similarity falls.

    `generic` patterns and `held_back` seeds were left out. Of the 20 best terms, `similarity` is the mean
    composition similarity to the nearest seed of round 1, and `kept` the share that round 1 had too.
    """

    number: int
    seeds: int
    held_back: int
    patterns: int
    generic: int
    promoted: int
    confidence: float
    similarity: float
    kept: float


@dataclass
class _Tally:
    """For each term, sums over its patterns: of PMI × reliability, and of that × composition similarity."""

    plain: list[float]
    similar: list[float]
    reliability: "array[float]"
    generic: int


class Espresso:
    """`seeds` and `negatives` are indexes into `instances`. Call `rounds`, then read `confidence`."""

    def __init__(
        self,
        instances: list[Instance],
        patterns: Patterns,
        endings: LexiconEndings,
        seeds: Collection[int],
        negatives: Collection[int],
        settings: Settings,
    ) -> None:
        self.instances, self.patterns, self.settings = instances, patterns, settings
        self.seeds = seeds
        self.negatives = negatives if settings.negatives else ()
        self.confidence = [0.0] * len(instances)
        self._prior = priors(instances, endings if settings.composition else None, seeds, self.negatives)
        self._composition = Composition()
        # Terms with the same tags and ending are equally similar to any other.
        numbers: dict[object, int] = {}
        self._shapes = array(
            "I",
            (numbers.setdefault((instance.tags, instance.ending), len(numbers)) for instance in instances),
        )
        self._reliability = [0.0] * len(instances)
        self._pattern_reliability = array("f")
        self._exposure = [0.0] * len(instances)
        for instance, weight in zip(patterns.instances, patterns.weights, strict=True):
            self._exposure[instance] += weight
        cost = [1.0] * len(instances)
        for negative in self.negatives:
            cost[negative] = _NEGATIVE_WEIGHT
        self._mass = array(
            "f", (_PATTERN_DOUBT + _dot(members, cost, weights) for members, weights in self._each())
        )

    def rounds(self) -> Iterator[Round]:
        reliability = self._reliability
        for seed in self.seeds:
            reliability[seed] = 1.0
        held_back = self._hold_back() if self.settings.negatives else 0
        first: list[int] = []
        trusted = set(self.seeds)
        for number in range(1, self.settings.rounds + 1):
            seeds = sum(map(bool, reliability))
            tally = self._tally(compare=self.settings.composition)
            self._pattern_reliability = tally.reliability
            self._judge(tally)
            open_ = [
                at for at, instance in enumerate(self.instances) if instance.shaped and at not in self.seeds
            ]
            best = [at for at in nlargest(_BEST, open_, self.confidence.__getitem__) if self.confidence[at]]
            first = first or best
            promoted = self._promote(open_, trusted) if number < self.settings.rounds else 0
            yield Round(
                number=number,
                seeds=seeds,
                held_back=held_back,
                patterns=sum(map(bool, tally.reliability)),
                generic=tally.generic,
                promoted=promoted,
                confidence=round(fmean([self.confidence[at] for at in best] or [0]), 3),
                similarity=round(fmean(self._likeness_to_seeds(best) or [0]), 3),
                kept=round(len(set(best) & set(first)) / (len(best) or 1), 3),
            )

    def evidence(self, wanted: Collection[int]) -> Mapping[int, tuple[PatternHit, ...]]:
        """The patterns that did most for each of the `wanted` terms."""
        patterns = self.patterns
        found: dict[int, list[tuple[float, int, int]]] = {instance: [] for instance in wanted}
        for pattern, value in enumerate(self._pattern_reliability):
            for at in range(patterns.edges[pattern], patterns.edges[pattern + 1]) if value else ():
                if patterns.instances[at] in found:
                    found[patterns.instances[at]].append((value * patterns.weights[at], pattern, at))

        def hits(instance: int) -> Iterator[PatternHit]:
            shown: list[str] = []
            for _, pattern, at in nlargest(8 * _PATTERNS_SHOWN, found[instance], key=lambda hit: hit[0]):
                text = patterns.text(pattern)
                # A longer or shorter stretch of the same context says nothing new.
                if any(text in other or other in text for other in shown):
                    continue
                members = patterns.instances[patterns.edges[pattern] : patterns.edges[pattern + 1]]
                if names := [
                    self.instances[source].written for source in self._sources(members) if source != instance
                ]:
                    shown.append(text)
                    value = round(self._pattern_reliability[pattern], 3)
                    yield PatternHit(text, value, patterns.counts[at], tuple(names[:3]))

        return {instance: tuple(islice(hits(instance), _PATTERNS_SHOWN)) for instance in wanted}

    def _each(self) -> Iterator[tuple["array[int]", "array[float]"]]:
        patterns = self.patterns
        for low, high in zip(patterns.edges, patterns.edges[1:], strict=False):
            yield patterns.instances[low:high], patterns.weights[low:high]

    def _sources(self, members: "array[int]") -> list[int]:
        value = self._reliability.__getitem__
        return sorted(compress(members, map(value, members)), key=value, reverse=True)[:_SOURCES]

    def _base_rate(self) -> float:
        """The reliability of a pattern that picks terms at random."""
        rate: float = sum(map(mul, self._reliability, self._exposure)) / (sum(self._mass) or 1)
        return min(rate, _HIGHEST_BASE_RATE)

    def _tally(self, *, compare: bool) -> _Tally:
        """A pattern's reliability is the PMI-weighted share of reliable terms among all that it finds.

        Espresso divides by the number of seeds, which favours patterns that find everything.
        """
        instances, reliability, shapes = self.instances, self._reliability, self._shapes
        tally = _Tally([0.0] * len(instances), [0.0] * len(instances), array("f"), 0)
        plain, similar = tally.plain, tally.similar
        floor = self._base_rate() if self.settings.negatives else 0.0
        for (members, weights), mass in zip(self._each(), self._mass, strict=True):
            value = _dot(members, reliability, weights) / mass
            if value <= floor:
                tally.generic += value > 0
                tally.reliability.append(0)
                continue
            tally.reliability.append(value)
            sources = self._sources(members) if compare else []
            factors: dict[int, float] = {}
            for at, weight in zip(members, weights, strict=True):
                gain = weight * value
                if reliability[at]:
                    # No term vouches for itself.
                    gain = max(gain - weight * weight * reliability[at] / mass, 0)
                    factor = 1.0 if at in self.seeds else self._factor(at, sources)
                elif not (factor := factors.get(shapes[at], 0)):
                    factor = factors[shapes[at]] = self._factor(at, sources)
                plain[at] += gain
                similar[at] += gain * factor
        return tally

    def _factor(self, at: int, sources: list[int]) -> float:
        """From 0.5 to 1. At full strength, the similarity would silence every term with a new ending."""
        instances = self.instances
        alike = [self._composition(instances[at], instances[source]) for source in sources if source != at]
        return (1 + max(alike, default=0)) / 2 if sources else 1.0

    def _hold_back(self) -> int:
        """Drop the seeds that are often met, and in contexts where other seeds are not."""
        plain, floor = self._tally(compare=False).plain, self._base_rate() / 4
        generic = [
            at
            for at in self.seeds
            if self._exposure[at] > _TERM_DOUBT and plain[at] < floor * self._exposure[at]
        ]
        for seed in generic:
            self._reliability[seed] = 0.0
        return len(generic)

    def _judge(self, tally: _Tally) -> None:
        """A term's reliability is the PMI-weighted mean over its patterns, times composition similarity."""
        sums = zip(tally.similar, self._exposure, strict=True)
        reliability = [total / (exposure + _TERM_DOUBT) for total, exposure in sums]
        self.confidence = confidences(self.instances, self._prior, reliability)
        for negative in self.negatives:
            self.confidence[negative] = 0.0

    def _promote(self, candidates: list[int], trusted: set[int]) -> int:
        """The most confident terms become seeds, and those promoted earlier take their new confidence."""
        ready = (at for at in candidates if at not in trusted and self.confidence[at] >= _PROMOTION)
        new = nlargest(max(round(_GROWTH * len(self.seeds)), 5), ready, self.confidence.__getitem__)
        trusted.update(new)
        for at in trusted.difference(self.seeds):
            self._reliability[at] = self.confidence[at]
        return len(new)

    def _likeness_to_seeds(self, best: list[int]) -> list[float]:
        by_ending = {self.instances[seed].ending: self.instances[seed] for seed in self.seeds}
        models = list(by_ending.values())
        return [
            max((self._composition(self.instances[at], model) for model in models), default=0) for at in best
        ]


def _dot(indexes: "array[int]", values: list[float], weights: "array[float]") -> float:
    return float(sum(map(mul, map(values.__getitem__, indexes), weights)))
