"""What the rules make of a sentence, at each stage."""

from dataclasses import dataclass
from random import Random

from medrules.engine.candidates import find_candidates
from medrules.engine.extractor import Extractor
from medrules.engine.selection import select
from medrules.engine.sentence import Sentence, Span
from medrules.engine.terms import CORPUS, Origin

# Start, end, and a name for what is there.
Stretch = tuple[int, int, str]


@dataclass(frozen=True)
class Evidence:
    """`terms` and `matches` may overlap. `selected` is what exclusions left; `spans` is that after concat."""

    terms: list[Stretch]
    matches: list[Stretch]
    selected: list[Stretch]
    spans: list[Span]


def gather(
    extractor: Extractor, sentence: Sentence, hidden: float = 0, random: Random | None = None
) -> Evidence:
    """`hidden` is the chance that a candidate is passed over, as if no lexicon or rule had it."""
    candidates = find_candidates(sentence, extractor.tables)
    if random:
        candidates = [candidate for candidate in candidates if random.random() >= hidden]
    terms, matches = [], []
    for _, order, start, label, end, finder in candidates:
        if order >= 0:
            matches.append((start, end, finder.name))
        else:
            learnt = isinstance(finder, Origin) and finder.source == CORPUS
            terms.append((start, end, label + "*" * learnt))
    spans = select(sentence, candidates, extractor.tables)
    selected = [(span.start, span.end, span.label) for span in spans]
    return Evidence(terms, matches, selected, extractor.grow(sentence, spans))
