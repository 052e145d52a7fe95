"""A document as sentences of segments, each a mention or the words between two.

A method changes the words of a segment and never its label. A synonym of several tokens therefore gets B and
then I inside a mention, and O outside, as the paper has it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from medrules.engine import Extractor
from medrules.learn.labelled import WrittenAnnotation, outermost
from medrules.model.documents import Annotation, Document


class Piece(NamedTuple):
    """`text` is as written and `key` is folded. A `fixed` word is a line break or ends a sentence."""

    text: str
    key: str = ""
    pos: str = ""
    fixed: bool = False


@dataclass(frozen=True)
class Segment:
    words: tuple[Piece, ...]
    mark: Annotation | None = None

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)


Line = list[Segment]
# Gives a changed copy of a sentence.
Method = Callable[[Line, Random], Line]


def split(document: Document, extractor: Extractor) -> list[Line]:
    """Sentences that spell out the whole text. A mention that runs over a sentence's end joins the two."""
    text, gold = document.text, outermost(document.gold)
    tokens: dict[int, tuple[int, str]] = {}
    starts = []
    for sentence in extractor.sentences(text):
        starts.append(sentence.original(0, 1)[0])
        for index in range(1, len(sentence.tokens) - 2):
            start, end = sentence.token_span(index, index + 1)
            tokens[start] = end, sentence.tokens[index].pos
    inside = {at for span in gold for at in range(span.start + 1, span.end)}
    breaks = {at for at in starts[1:] if at not in inside}
    edges = sorted({0, len(text), *breaks, *(edge for span in gold for edge in (span.start, span.end))})
    cuts = sorted({*edges, *tokens, *(end for end, _ in tokens.values())})
    folder = extractor.sources.normaliser

    def word(start: int, end: int) -> Piece:
        written, (token_end, pos) = text[start:end], tokens.get(start, (0, ""))
        key = folder.key(written)
        fixed = "\n" in written or "\r" in written or not key.strip(folder.sentence_ends)
        # Part of a token has no part of speech, and so no synonym.
        return Piece(written, key, pos if token_end == end else "", fixed)

    marks = {span.start: span for span in gold}
    lines: list[Line] = [[]]
    for start, end in pairwise(edges):
        if start in breaks:
            lines.append([])
        word_edges = cuts[bisect_left(cuts, start) : bisect_right(cuts, end)]
        lines[-1].append(Segment(tuple(word(*pair) for pair in pairwise(word_edges)), marks.get(start)))
    return lines


def join(segments: Iterable[Segment]) -> tuple[str, tuple[Annotation, ...]]:
    parts, gold, size = [], [], 0
    for segment in segments:
        parts.append(segment.text)
        if segment.mark:
            gold.append(replace(segment.mark, start=size, end=size + len(parts[-1])))
        size += len(parts[-1])
    return "".join(parts), tuple(gold)


def reworded(segment: Segment, words: Sequence[Piece]) -> Segment:
    mark = segment.mark
    if isinstance(mark, WrittenAnnotation) and tuple(words) != segment.words:
        mark = mark.for_other_words()
    return Segment(tuple(words), mark)


def all_words(line: Line) -> Iterator[Piece]:
    return (word for segment in line for word in segment.words)
