"""Every place where a labelled expression stands, labelled or not."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import ahocorasick

from medrules.engine import Extractor, Sentence
from medrules.learn.audit.cases import Place
from medrules.learn.labelled import outermost
from medrules.model.documents import Annotation, Document

# How an expression is labelled in one place: spans and labels, counted from its start. Empty if it is bare.
Reading = tuple[tuple[int, int, str], ...]


@dataclass(frozen=True)
class Occurrence:
    """`ruled` is the rules' reading; None if one of their spans reaches outside."""

    place: Place
    sentence: Sentence
    start: int
    end: int
    marks: tuple[Annotation, ...]
    reading: Reading
    ruled: Reading | None

    @property
    def first(self) -> int:
        return bisect_right(self.sentence.bounds, self.start) - 1

    @property
    def last(self) -> int:
        return bisect_left(self.sentence.bounds, self.end)


def find_occurrences(documents: Sequence[Document], extractor: Extractor) -> dict[str, list[Occurrence]]:
    """By folded expression. A place inside a longer label, or across one's edge, is not an occurrence."""
    sentences = []
    automaton = ahocorasick.Automaton()
    for number, document in enumerate(documents):
        gold = outermost(document.gold)
        for sentence in extractor.sentences(document.text):
            marks = list(sentence.within(gold))
            sentences.append((number, sentence, marks))
            for start, end, _ in marks:
                automaton.add_word(sentence.text[start:end], end - start)
    found: dict[str, list[Occurrence]] = {}
    if not len(automaton):
        return found
    automaton.make_automaton()
    for number, sentence, marks in sentences:
        spans = [(start, end, mark.label) for start, end, mark in marks]
        ruled = [(span.start, span.end, span.label) for span in extractor.find(sentence).spans]
        edges = {*sentence.bounds, *(edge for span in spans for edge in span[:2])}
        for last, length in automaton.iter(sentence.text):
            start, end = last + 1 - length, last + 1
            if start not in edges or end not in edges or (reading := _reading(spans, start, end)) is None:
                continue
            place = Place(number, *sentence.original(start, end))
            touching = tuple(marks[at][2] for at in _touching(spans, start, end))
            # A label that runs on into the next sentence is only partly here.
            if all(place.start <= mark.start and mark.end <= place.end for mark in touching):
                occurrence = Occurrence(
                    place, sentence, start, end, touching, reading, _reading(ruled, start, end)
                )
                found.setdefault(sentence.text[start:end], []).append(occurrence)
    return found


def _touching(spans: Sequence[tuple[int, int, str]], start: int, end: int) -> Iterator[int]:
    yield from range(bisect_right(spans, start, key=lambda span: span[1]), bisect_left(spans, (end,)))


def _reading(spans: Sequence[tuple[int, int, str]], start: int, end: int) -> Reading | None:
    touching = [spans[at] for at in _touching(spans, start, end)]
    if touching and (touching[0][0] < start or touching[-1][1] > end):
        return None
    return tuple((first - start, last - start, label) for first, last, label in touching)
