"""What the rules make of a sentence, at each stage."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from medrules.engine import Extractor, Sentence, Span

# Start, end, and a name for what is there.
Stretch = tuple[int, int, str]


@dataclass(frozen=True)
class Evidence:
    """`terms` and `matches` may overlap. `selected` is what exclusions left; `spans` is that after concat."""

    terms: list[Stretch]
    matches: list[Stretch]
    selected: list[Stretch]
    spans: Sequence[Span]


def gather(
    extractor: Extractor, sentence: Sentence, hidden: float = 0, random: Random | None = None
) -> Evidence:
    """`hidden` is the chance that a candidate is passed over, as if no lexicon or rule had it."""
    found = extractor.find(sentence, (lambda _: random.random() >= hidden) if random else None)
    terms, matches = [], []
    for candidate in found.candidates:
        if candidate.rule:
            matches.append((candidate.start, candidate.end, candidate.rule.name))
        elif candidate.term:
            learnt = candidate.term.lexicon.from_corpus and not candidate.inflected
            terms.append((candidate.start, candidate.end, candidate.label + "*" * learnt))
    selected = [(candidate.start, candidate.end, candidate.label) for candidate in found.selected]
    return Evidence(terms, matches, selected, found.spans)
