"""Boundaries, word by word: a word at a span's edge that other spans keep on the other side of theirs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from medrules.engine import Extractor, Sentence
from medrules.learn.audit.cases import Case, Place
from medrules.learn.labelled import outermost
from medrules.messages import deferred, tr
from medrules.model.documents import Annotation, Document

_RULES_VOTE = 3
# By whether the word is inside the doubtful span.
_WHERE = {
    True: deferred("{word} is outside the {side} of {count} of {total} such spans"),
    False: deferred("{word} is inside the {side} of {count} of {total} such spans"),
}
_SHOWN = 3


@dataclass(frozen=True)
class _Edge:
    """A word just inside or just outside one side of a span. `moved` has it on the other side of the edge."""

    place: Place
    gold: Annotation
    expression: str
    side: str
    word: str
    inside: bool
    moved: tuple[int, int] | None
    rules_keep: bool
    rules_move: bool

    def key(self, inside: bool) -> tuple[str, str, str, bool]:
        return self.gold.label, self.side, self.word, inside


def find(documents: Sequence[Document], extractor: Extractor) -> Iterator[Case]:
    edges: list[_Edge] = []
    for number, document in enumerate(documents):
        gold = outermost(document.gold)
        for sentence in extractor.sentences(document.text):
            edges += _edges(number, sentence, gold, extractor)
    alike: dict[tuple[str, str, str, bool], list[Place]] = defaultdict(list)
    for edge in edges:
        alike[edge.key(edge.inside)].append(edge.place)
    for edge in edges:
        same, backers = len(alike[edge.key(edge.inside)]) - 1, alike[edge.key(not edge.inside)]
        if edge.moved is None or len(backers) <= same:
            continue
        backing = len(backers) + _RULES_VOTE * edge.rules_move
        score = (
            backing
            / (backing + 6 * same + 3)
            * (0.9 if edge.rules_move else 0.25 if edge.rules_keep else 0.6)
        )
        reason = tr(
            _WHERE[edge.inside],
            word=edge.word,
            side=tr("start") if edge.side == "start" else tr("end"),
            count=len(backers),
            total=len(backers) + same,
        )
        place = Place(
            edge.place.document, min(edge.gold.start, edge.moved[0]), max(edge.gold.end, edge.moved[1])
        )
        fix = (Annotation(*edge.moved, edge.gold.label),)
        yield Case(
            "boundary", score, place, edge.expression, (edge.gold,), fix, reason, tuple(backers[:_SHOWN])
        )


def _edges(number: int, sentence: Sentence, gold: list[Annotation], extractor: Extractor) -> Iterator[_Edge]:
    marks = list(sentence.within(gold))
    if not marks:
        return
    bounds = sentence.bounds
    index = {edge: at for at, edge in enumerate(bounds[:-2])}
    ruled = {(span.start, span.end, span.label) for span in extractor.find(sentence).spans}
    for at, (start, end, mark) in enumerate(marks):
        if start not in index or end not in index or sentence.original(start, end) != (mark.start, mark.end):
            continue
        room = marks[at - 1][1] if at else 0, marks[at + 1][0] if at + 1 < len(marks) else len(sentence.text)
        first, last = index[start], index[end]
        for side, inside, token, low, high in (
            ("start", True, first, bounds[first + 1], end),
            ("start", False, first - 1, bounds[first - 1], end),
            ("end", True, last - 1, start, bounds[last - 1]),
            ("end", False, last, start, bounds[last + 1]),
        ):
            if word := sentence.tokens[token].surface:
                fits = room[0] <= low < high <= room[1]
                yield _Edge(
                    Place(number, mark.start, mark.end),
                    mark,
                    sentence.text[start:end],
                    side,
                    word,
                    inside,
                    sentence.original(low, high) if fits else None,
                    (start, end, mark.label) in ruled,
                    (low, high, mark.label) in ruled,
                )
