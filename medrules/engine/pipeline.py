"""The stages, in order. A plain call, `pipe` and `analyse` all come through `run`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec import Struct

from medrules.engine.compiled import Compiled
from medrules.engine.repeats import Repeats
from medrules.engine.sentence import Passage, Sentence, Span
from medrules.engine.stages.candidates import Candidate, find_candidates
from medrules.engine.stages.concat import concatenate
from medrules.engine.stages.concepts import find_concepts
from medrules.engine.stages.mentions import mentions_of
from medrules.engine.stages.modality import decide
from medrules.engine.stages.phrases import Chunker
from medrules.engine.stages.sections import find_section_edges
from medrules.engine.stages.selection import select
from medrules.engine.stages.tokens import tokenized
from medrules.engine.tables import Tables
from medrules.model.documents import Annotation
from medrules.model.results import Mention

# Picks a sentence's spans, disjoint and from left to right.
Finder: TypeAlias = Callable[[Sentence], Sequence[Span]]


@dataclass(frozen=True)
class Run:
    """How one call goes through the stages.

    `find` stands in for candidates, exclusions and concat, as a tagger does. With `repeats`, a sentence is
    read only if it is new and could hold something. Without, every one is read, and added to `sentences`.
    """

    tables: Tables
    chunk: Chunker
    find: Finder | None = None
    repeats: Repeats | None = None
    sentences: list[Sentence] | None = None
    switched_off: frozenset[Compiled[Any]] = frozenset()


def run(documents: Sequence[list[Passage]], how: Run) -> list[list[Mention]]:
    """The mentions of each document, which comes folded and split."""
    tables = how.tables
    passages = [passage for document in documents for passage in document]
    unread = how.repeats.unread(passages) if how.repeats else passages
    for sentences in tokenized(
        unread, tables, how.switched_off, skip_idle=bool(how.repeats and not how.find)
    ):
        for sentence in sentences:
            reading = sentence.passage.reading
            reading.section_edges = find_section_edges(sentence, tables)
            reading.spans = how.find(sentence) if how.find else find_spans(sentence, tables).spans
        for sentence in filter(attrgetter("spans"), sentences):
            decide(sentence, tables, how.chunk)
            find_concepts(sentence, tables)
        if how.sentences is not None:
            how.sentences.extend(sentences)
    if how.repeats:
        how.repeats.remember(unread)
    return [mentions_of(document, tables) for document in documents]


class Found(Struct, frozen=True, gc=False):
    """What the rules find in a sentence: the candidates, those that were selected, and these after concat."""

    candidates: Sequence[Candidate]
    selected: Sequence[Candidate]
    spans: Sequence[Span]


_NOTHING = Found((), (), ())


def find_spans(sentence: Sentence, tables: Tables, keep: Callable[[Candidate], bool] | None = None) -> Found:
    candidates = find_candidates(sentence, tables)
    if not candidates:
        return _NOTHING
    if keep:
        candidates = list(filter(keep, candidates))
    selected, spans = select(sentence, candidates, tables)
    return Found(candidates, selected, concatenate(sentence, spans, tables))


class Given:
    """Disjoint spans that take the place of the candidates. `origin` is credited for them.

    With `grow`, the concat rules may extend them.
    """

    def __init__(self, annotations: Iterable[Annotation], origin: str, *, grow: bool) -> None:
        self._annotations = sorted(annotations, key=attrgetter("start"))
        self._origin = origin
        self._grow = grow

    def find(self, sentence: Sentence, tables: Tables) -> list[Span]:
        spans = [
            sentence.span(start, end, annotation.label, self._origin)
            for start, end, annotation in sentence.within(self._annotations)
            if annotation.label in tables.labels
        ]
        return concatenate(sentence, spans, tables) if self._grow else spans
