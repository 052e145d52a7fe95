"""The stages, in order. A plain call, `pipe` and `analyse` all come through `run`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct

from medrules.dsl.clauses import Define
from medrules.engine.compiled import Compiled
from medrules.engine.matching.nearby import NearWords
from medrules.engine.repeats import Repeats
from medrules.engine.sentence import Passage, Reading, Sentence, Span
from medrules.engine.stages.answers import join_answers
from medrules.engine.stages.candidates import Candidate, find_candidates, spell_out
from medrules.engine.stages.concat import concatenate
from medrules.engine.stages.concepts import find_concepts
from medrules.engine.stages.mentions import mentions_of
from medrules.engine.stages.modality import decide
from medrules.engine.stages.outline import find_edges
from medrules.engine.stages.phrases import Chunker
from medrules.engine.stages.selection import select
from medrules.engine.stages.senses import apply_senses, find_senses
from medrules.engine.stages.tokens import tokenized
from medrules.engine.tables import Tables
from medrules.model.documents import Annotation
from medrules.model.results import Extraction

if TYPE_CHECKING:
    from medrules.engine.facts.stage import FactStage

# Picks a sentence's spans, disjoint and from left to right.
Finder: TypeAlias = Callable[[Sentence], Sequence[Span]]


@dataclass(frozen=True)
class Run:
    """How one call goes through the stages.

    `find` stands in for candidates, exclusions and concat, as a tagger does. With `repeats`, a sentence is
    read only if it is new. Without, every one is read, and kept in `sentences`.
    """

    tables: Tables
    chunk: Chunker
    find: Finder | None = None
    repeats: Repeats | None = None
    facts: "FactStage | None" = None
    sentences: dict[Passage, Sentence] | None = None
    tracing: bool = False
    switched_off: frozenset[Compiled[Any]] = frozenset()


def run(documents: Sequence[list[Passage]], how: Run) -> list[Extraction]:
    """The mentions and facts of each document, which comes folded and split."""
    tables = how.tables
    if tables.lines.has_answers:
        documents = [join_answers(document, tables.lines) for document in documents]
    for document in documents:
        _mark_absent(document, tables.scanner.gates)
    passages = [passage for document in documents for passage in document]
    unread = how.repeats.unread(passages) if how.repeats else passages
    read(unread, how)
    if how.repeats:
        how.repeats.remember(unread)
    read(_depending_on_their_place(documents), how)
    found = [(document, mentions_of(document, tables)) for document in documents]
    return [
        Extraction(mentions, how.facts.of(each, mentions) if how.facts else []) for each, mentions in found
    ]


def read(passages: list[Passage], how: Run) -> None:
    """The stages that see one sentence. They fill in the reading of each passage."""
    tables = how.tables
    for sentences in tokenized(passages, tables, how.switched_off, tracing=how.tracing):
        for sentence in sentences:
            reading = sentence.passage.reading
            reading.spans = how.find(sentence) if how.find else find_spans(sentence, tables).spans
            reading.edges = find_edges(sentence, tables)
        for sentence in filter(attrgetter("spans"), sentences):
            decide(sentence, tables, how.chunk)
        for sentence in filter(attrgetter("spans"), sentences):
            find_concepts(sentence, tables, may_add=not how.find)
        for sentence in sentences:
            if Define in sentence.scan:
                sentence.passage.reading.senses = find_senses(sentence, tables)
        if how.facts:
            how.facts.read(sentences)
        if how.sentences is not None:
            how.sentences.update((sentence.passage, sentence) for sentence in sentences)


def _mark_absent(document: list[Passage], gates: frozenset[NearWords]) -> None:
    """Most notes have none of the words that open a gate of the scanner, which one search shows."""
    present = [words for words in gates if words.are_in(document[0].document.text)] if document else ()
    for passage in document:
        passage.absent = gates - {words for words in present if passage.is_near(words)} if present else gates


def _depending_on_their_place(documents: Sequence[list[Passage]]) -> list[Passage]:
    """The passages to read again: for the note's own abbreviations, or as other words are near this copy."""
    again = []
    for document in documents:
        apply_senses(document)
        for passage in document:
            asked = passage.reading.asked
            if passage.senses or (asked and any(passage.is_near(words) != was for words, was in asked)):
                again.append(passage)
    for passage in again:
        passage.reading = Reading()
    return again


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
    spans = concatenate(sentence, spans, tables)
    for candidate in selected:
        if candidate.meaning:
            spell_out(sentence, candidate, spans)
    return Found(candidates, selected, spans)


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
