"""How often the 95% intervals of `eval` hold the true value, on simulated populations.

python tools/interval_coverage.py [SAMPLES]
"""

import sys
from collections.abc import Iterator
from random import Random

from medrules.study.intervals import Unit, estimate

Population = list[list[Unit]]
# For each status, the number of patients and the share of them who have the condition.
PATIENTS = {
    "common": ((1500, 0.9), (300, 0.4), (8200, 0.02)),
    "rare": ((200, 0.95), (50, 0.3), (9750, 0.002)),
    "accurate": ((2000, 0.99), (100, 0.2), (7900, 0.005)),
}


def populations(random: Random) -> Iterator[tuple[str, Population]]:
    for name, strata in PATIENTS.items():
        has = [[random.random() < share for _ in range(size)] for size, share in strata]
        ppv = [
            [Unit(at, at == 0 and ill, at == 0, at == 0, at == 0) for ill in each]
            for at, each in enumerate(has)
        ]
        yield f"PPV, {name}", ppv
        found = [
            [Unit(at, at == 0 and ill, ill, at == 0, at > 0) for ill in each] for at, each in enumerate(has)
        ]
        yield f"sensitivity, {name}", found

    def note(at: int, most: int) -> Unit:
        """Errors cluster: one note in ten is hard."""
        total, chance = random.randint(0, most), 0.6 if random.random() < 0.1 else 0.97
        return Unit(at, sum(random.random() < chance for _ in range(total)), total, True, True)

    hits = [note(0, 12) for _ in range(8000)]
    yield "precision of mentions", [hits, [Unit(1, 0, 0, False, False)] * 2000]
    yield "recall of mentions", [hits, [Unit(1, 0, random.random() < 0.1, False, True) for _ in range(2000)]]


def coverage(population: Population, size: int, samples: int, random: Random) -> float:
    everyone = [unit for stratum in population for unit in stratum]
    truth = sum(unit.right for unit in everyone) / sum(unit.total for unit in everyone)
    sizes = dict(enumerate(map(len, population)))
    held = 0
    for _ in range(samples):
        drawn = [unit for stratum in population for unit in random.sample(stratum, size // len(population))]
        found = estimate(drawn, sizes)
        held += found is not None and found.low <= truth <= found.high
    return held / samples


if __name__ == "__main__":
    generator = Random(0)
    for title, units in populations(generator):
        print(f"{title:<24} {coverage(units, 100, int(sys.argv[1]) if sys.argv[1:] else 400, generator):.1%}")
