"""What the stages of the pipeline pass along."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct, field

from medrules.dsl.clauses import Clause, Sets, When
from medrules.engine.compiled import ClauseSet, Compiled, Hit
from medrules.engine.scanner import Scan
from medrules.engine.trace import Event
from medrules.model.diagnostics import Location
from medrules.model.documents import Annotation
from medrules.model.results import ConceptMatch
from medrules.text.fold import Folded
from medrules.text.tokens import Token

A = TypeVar("A", bound=Annotation)


class Verdict(Struct, gc=False):
    """The value that a clause gave on one axis, and all cues that took part."""

    by: Compiled[When | Sets]
    value: str
    cues: Sequence[Hit[When]] = ()


class Span(Struct, eq=False, gc=False):
    """A mention in the making: `text[start:end]` of its sentence, touching `tokens[first:last]`.

    `key` is the dictionary form of an inflected lexicon term. `predicate` marks a verb or adjective, whose
    own ending decides its modality. `verdicts` are by axis.
    """

    start: int
    end: int
    first: int
    last: int
    label: str
    rules: tuple[str, ...]
    key: str = ""
    predicate: bool = False
    type: str | None = None
    verdicts: dict[str, Verdict] = {}
    concept: ConceptMatch | None = None

    def credit(self, rule: str) -> None:
        if rule not in self.rules:
            self.rules += (rule,)


class Phrase(Struct, gc=False):
    """A bunsetsu: `tokens[first:last]`. `head` is the index of the phrase that it depends on, or -1."""

    first: int
    last: int
    head: int = -1


class Reading(Struct, eq=False, gc=False):
    """What a sentence says wherever it stands, so that it serves for every copy of the sentence.

    `section_edges` are the headings and ends of sections that match in it, by start and then by precedence.
    """

    bounds: Sequence[int] = ()
    spans: Sequence[Span] = ()
    section_edges: Sequence[Hit[Clause]] = ()


class Passage(Struct, eq=False, gc=False):
    """Where a sentence stands: its folded `text` is at `offset` in the document.

    `section` is the one in force at its end, and `has_heading` whether that began or ended within it.
    """

    document: Folded
    offset: int
    text: str
    reading: Reading = field(default_factory=Reading)
    events: list[Event] | None = None
    section: str | None = None
    has_heading: bool = False

    def original(self, start: int, end: int) -> tuple[int, int]:
        """From offsets in this sentence to offsets in the text as given."""
        return self.document.span(self.offset + start, self.offset + end)

    def note(
        self,
        kind: str,
        start: int,
        end: int,
        label: str = "",
        by: Compiled[Clause] | None = None,
        *,
        at: Location | None = None,
        detail: str = "",
        about: Span | None = None,
    ) -> None:
        """Add to the trace. Callers test `events` first, so that tracing costs nothing when off."""
        assert self.events is not None
        target = self.original(about.start, about.end) if about else None
        rule, at = (by.name, by.clause.at) if by else ("", at)
        self.events.append(Event(kind, *self.original(start, end), label, rule, at, detail, target))


class Sentence(Struct, eq=False, gc=False):
    """A passage with its tokens. Token i is `text[bounds[i]:bounds[i + 1]]`.

    The first token is START and the last two are END and GUARD, all empty. `terms` are the lexicon terms in
    the text, each with the index of its last character. The edges of mentions are those of the label
    being decided.
    """

    passage: Passage
    text: str
    tokens: list[Token]
    bounds: Sequence[int]
    terms: list[tuple[int, str]]
    scan: Scan
    tracing: bool
    switched_off: frozenset[Compiled[Any]]
    mention_starts: Container[int] = ()
    mention_ends: Container[int] = ()
    phrases: list[Phrase] | None = None
    headless: list[Phrase] | None = None

    @property
    def spans(self) -> Sequence[Span]:
        """The spans that the pipeline gave, once it has run."""
        return self.passage.reading.spans

    def original(self, start: int, end: int) -> tuple[int, int]:
        return self.passage.original(start, end)

    def written(self, start: int, end: int) -> str:
        """Part of the sentence as its author spelt it."""
        return self.passage.document.original[slice(*self.original(start, end))]

    def token_span(self, first: int, last: int) -> tuple[int, int]:
        """Where `tokens[first:last]` stand in the text as given."""
        return self.original(self.bounds[first], self.bounds[last])

    def span(self, start: int, end: int, label: str, rule: str) -> Span:
        first, last = bisect_right(self.bounds, start) - 1, bisect_left(self.bounds, end)
        return Span(start, end, first, last, label, (rule,))

    def within(self, ordered: Sequence[A]) -> Iterator[tuple[int, int, A]]:
        """The disjoint, ordered annotations that reach into this sentence, with their offsets in it."""
        start, end = self.original(0, len(self.text))
        places = range(len(self.text))
        low = bisect_right(ordered, start, key=attrgetter("end"))
        for annotation in ordered[low : bisect_left(ordered, end, key=attrgetter("start"))]:
            first = bisect_left(places, annotation.start, key=lambda at: self.original(at, at + 1)[0])
            last = bisect_left(places, annotation.end, key=lambda at: self.original(at, at + 1)[0])
            if first < last:
                yield first, last, annotation

    def note_hit(self, kind: str, hit: Hit[Clause], about: Span, detail: str = "") -> None:
        start, end = self.bounds[hit.first], self.bounds[hit.last]
        self.passage.note(kind, start, end, about.label, hit.by, detail=detail, about=about)

    def note_overridden(self, clauses: ClauseSet[Clause], winner: Hit[Clause], about: Span) -> None:
        """Trace the clauses that matched from the same place as `winner`, and lost to it."""
        for hit in clauses.hits(self, winner.last if clauses.backward else winner.first):
            if hit.by is not winner.by:
                self.note_hit("overridden", hit, about, winner.by.name)
