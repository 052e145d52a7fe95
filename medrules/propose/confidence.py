"""From a term's reliability to a confidence that a curator can read as a rough probability.

The weights are those of a logistic regression on the MedTxt training reports, rounded.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from math import exp, log, sqrt
from operator import mul

from medrules.propose.composition import LexiconEndings, endings_of
from medrules.propose.instance import Instance

_BASE = -0.9
_RELIABILITY = 6.3
_WHOLE = 1.7
_ONE_WORD = -0.55
# For the last word, the last two characters and the last one.
_ENDINGS = (0.45, 0.45, 0.15)
_EXTRACTED = 1.5
_MISSED = 1.5
# The worth of an ending that no lexicon has, and of any ending when composition is not used.
_UNKNOWN_ENDING = 0.06
_ANY_ENDING = 0.2
# The share of likely terms that the rules missed where the weights were fitted.
_USUAL_MISSES = 0.22
_LIKELY = 1.0


def priors(
    instances: Sequence[Instance],
    endings: LexiconEndings | None,
    seeds: Collection[int],
    negatives: Collection[int],
) -> list[float]:
    """The log odds of each term before any pattern is heard: by its edges, its ending and its length."""
    good, bad = (Counter(instances[at].ending for at in group) for group in (seeds, negatives))

    def prior(instance: Instance) -> float:
        odds = _BASE + _WHOLE * (1 - 0.4**instance.whole)
        odds += log((good[instance.ending] + 2) / (good[instance.ending] + bad[instance.ending] + 2))
        if endings is None:
            return odds + log(_ANY_ENDING)
        strength = sum(map(mul, _ENDINGS, map(endings.strength, endings_of(instance))))
        unknown = _UNKNOWN_ENDING / sqrt(1 + endings.against(instance.ending) / 10)
        return odds + log(strength + unknown) + _ONE_WORD * (len(instance.tags) == 1)

    return [prior(instance) for instance in instances]


def confidences(instances: Sequence[Instance], prior: list[float], reliability: list[float]) -> list[float]:
    """The more of the likely terms the rules extract, the more it says against a term that they miss it."""
    odds = [base + _RELIABILITY * sqrt(value) for base, value in zip(prior, reliability, strict=True)]
    likely = [
        bool(instance.extracted)
        for instance, log_odds in zip(instances, odds, strict=True)
        if log_odds > _LIKELY
    ]
    misses = (likely.count(False) + 10) / (len(likely) + 10)
    missed = _MISSED * log(min(misses / _USUAL_MISSES, 1))
    return [
        1 / (1 + exp(-log_odds - (_EXTRACTED if instance.extracted else missed)))
        for instance, log_odds in zip(instances, odds, strict=True)
    ]
