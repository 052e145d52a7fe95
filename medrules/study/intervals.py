"""A share of a population, estimated from a stratified sample, with its 95% interval.

The units that were not drawn are simulated from those that were, stratum by stratum (the finite-population
Bayesian bootstrap). Whole units are drawn, so the mentions of one note count as the cluster that they are.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from msgspec import Struct

_DRAWS = 4000
# As in Jeffreys' interval, half a success and half a failure keep a spotless sample from looking certain.
_PRIOR = 0.5


class Unit(NamedTuple):
    """`right` of `total`. `can_pass` and `can_fail` say what a unit like it might have given."""

    stratum: int
    right: int
    total: int
    can_pass: bool
    can_fail: bool


class Estimate(Struct, frozen=True):
    """`right` and `total` are plain counts in the sample; the others are weighted."""

    value: float
    low: float
    high: float
    right: int
    total: int


def estimate(units: Iterable[Unit], populations: Mapping[int, int]) -> Estimate | None:
    """None if there is nothing to take a share of."""
    strata: dict[int, list[Unit]] = {}
    for unit in units:
        strata.setdefault(unit.stratum, []).append(unit)
    unseen = {at: max(populations[at] - len(drawn), 0) for at, drawn in strata.items()}
    # One prior is shared among the strata by their weight, or many small strata would add up to a large one.
    weights = {at: unseen[at] / len(drawn) for at, drawn in strata.items()}
    passing = {at: weights[at] for at, drawn in strata.items() if any(unit.can_pass for unit in drawn)}
    failing = {at: weights[at] for at, drawn in strata.items() if any(unit.can_fail for unit in drawn)}
    random = np.random.default_rng(0)
    counted, weighted, simulated = np.zeros(2), np.zeros(2), np.zeros((_DRAWS, 2))
    for at, drawn in sorted(strata.items()):
        kinds: dict[tuple[int, int], float] = dict(Counter((unit.right, unit.total) for unit in drawn))
        seen = np.array(list(kinds.values())) @ np.array(list(kinds))
        counted += seen
        weighted += seen * (1 + weights[at])
        simulated += seen
        if unseen[at]:
            # Errors come together, so the prior's outcomes are whole units of the usual size.
            usual = round(seen[1] / max(sum(unit.total > 0 for unit in drawn), 1)) or 1
            for kind, possible in (((usual, usual), passing), ((0, usual), failing)):
                if at in possible:
                    kinds[kind] = kinds.get(kind, 0) + _PRIOR * possible[at] / sum(possible.values())
            outcomes, counts = zip(*sorted(kinds.items()), strict=True)
            simulated += random.multinomial(unseen[at], random.dirichlet(counts, _DRAWS)) @ np.array(outcomes)
    if not counted[1]:
        return None
    value = float(weighted[0] / weighted[1])
    low, high = map(float, np.quantile(simulated[:, 0] / simulated[:, 1], [0.025, 0.975]))
    return Estimate(value, min(low, value), max(high, value), int(counted[0]), int(counted[1]))
