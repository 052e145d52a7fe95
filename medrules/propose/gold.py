"""What labelled documents say about a corpus: which spans are findings, and where the lexicon misleads."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

from medrules.engine import Sentence, Span, Terms
from medrules.model.documents import Annotation
from medrules.model.results import DISEASE
from medrules.propose.passages import written


class Labels:
    """One document's labelled findings."""

    def __init__(self, gold: Iterable[Annotation]) -> None:
        spans = sorted((span.start, span.end) for span in gold if span.label == DISEASE)
        self._spans = set(spans)
        self._starts = [start for start, _ in spans]
        self._reach = [0, *accumulate((end for _, end in spans), max)]

    def has(self, start: int, end: int) -> bool:
        return (start, end) in self._spans

    def touches(self, start: int, end: int) -> bool:
        return self._reach[bisect_left(self._starts, end)] > start


class Mistakes:
    """How lexicon terms fare inside the mentions that they give rise to, alone and with a word beside them.

    A mention is wrong if it touches no label. The keys are folded: a term, and the phrase that it stands in,
    which is empty for the term as a whole.
    """

    def __init__(self) -> None:
        self.right: Counter[tuple[str, str]] = Counter()
        self.wrong: defaultdict[tuple[str, str], set[tuple[int, int]]] = defaultdict(set)
        self.written: dict[str, str] = {}

    def read(self, sentence: Sentence, labels: Labels, terms: Terms, passage: int) -> None:
        for span in sentence.spans:
            if span.label != DISEASE or not (place := _longest_term(sentence, span, terms)):
                continue
            term = sentence.text[slice(*place)]
            wrong = not labels.touches(*sentence.original(span.start, span.end))
            for start, end in [place, *_phrases(sentence, *place)]:
                words = sentence.text[start:end]
                pair = term, "" if words == term else words
                if wrong:
                    self.wrong[pair].add((passage, span.start))
                    self.written.setdefault(words, written(sentence, start, end))
                else:
                    self.right[pair] += 1


def _longest_term(sentence: Sentence, span: Span, terms: Terms) -> tuple[int, int] | None:
    found = terms.search(sentence.text[span.start : span.end])
    diseases = ((len(key), last) for last, key in found if terms.winner(key).concept.label == DISEASE)
    length, last = max(diseases, default=(0, 0))
    return (span.start + last + 1 - length, span.start + last + 1) if length else None


def _phrases(sentence: Sentence, start: int, end: int) -> list[tuple[int, int]]:
    """The term with the word after it, and with the word before it."""
    bounds = sentence.bounds
    after = bounds[min(bisect_left(bounds, end + 1), len(bounds) - 1)]
    before = bounds[max(bisect_left(bounds, start) - 1, 0)]
    return [place for place in ((start, after), (before, end)) if place != (start, end)]
