"""What the stages of the pipeline pass along."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct, field

from medrules.dsl.clauses import Clause, Define, Sets, When
from medrules.engine.compiled import C, ClauseSet, Compiled, Hit, Stretch
from medrules.engine.matching.nearby import NearWords
from medrules.engine.scanner import Scan
from medrules.engine.trace import Event
from medrules.model.diagnostics import Location
from medrules.model.documents import Annotation
from medrules.model.results import Attributes, ConceptMatch
from medrules.text.fold import Folded
from medrules.text.offsets import OffsetMap
from medrules.text.tokens import Token

if TYPE_CHECKING:
    from medrules.engine.facts.drafts import Draft

A = TypeVar("A", bound=Annotation)


class Verdict(Struct, gc=False):
    """The value that a clause gave on one axis, and all cues that took part.

    The cues stand in the mention's own sentence, unless a `passage` is named. A section's value has no
    cue, but the `heading` in that passage.
    """

    by: Compiled[When | Sets]
    value: str
    cues: Sequence[Stretch[When]] = ()
    passage: "Passage | None" = None
    heading: Stretch[Clause] | None = None


class Summary(Struct, gc=False):
    """What a span's verdicts come to. Each cue has its passage if that is another, its start and its end."""

    modality: str
    attributes: Attributes
    rules: tuple[str, ...]
    cues: "list[tuple[Passage | None, int, int]]"
    has_modifiers: bool


class Sense(Struct, frozen=True, gc=False):
    """What an abbreviation stands for in a note. An empty `name` means that it is no finding there."""

    abbreviation: str
    name: str
    label: str
    by: Compiled[Define]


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
    modifier_places: Sequence[tuple[int, int]] = ()
    # Whether `key` comes from the note's own definition.
    defined: bool = False
    summary: Summary | None = None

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

    `edges` are where sections and lists begin and end in it, by start and then by precedence. `senses` are
    the abbreviations that it defines. `closed` leads back from the text without its stray spaces. `asked` are
    the `near` words that rules looked for, with the answers. It holds only where those are the same.
    """

    spans: Sequence[Span] = ()
    edges: Sequence[Stretch[Clause]] = ()
    senses: Sequence[Sense] = ()
    facts: "Sequence[Draft]" = ()
    closed: OffsetMap | None = None
    asked: tuple[tuple[NearWords, bool], ...] = ()


class Answered(Struct, gc=False):
    """A passage's text from `start` on is an answer, which stands at `offset` in the document."""

    start: int
    offset: int
    by: Compiled[Clause]


class Passage(Struct, eq=False, gc=False):
    """Where a sentence stands: its folded `text` is at `offset` in the document.

    `senses` are the note's own abbreviations in it. `section` is the one in force at its end, and
    `has_heading` whether that began or ended within it. The `absent` words are known not to be near it.
    """

    document: Folded
    offset: int
    text: str
    answered: Answered | None = None
    reading: Reading = field(default_factory=Reading)
    senses: Sequence[Sense] = ()
    events: list[Event] | None = None
    section: str | None = None
    has_heading: bool = False
    absent: frozenset[NearWords] = frozenset()

    def is_near(self, words: NearWords) -> bool:
        return words.are_around(self.document.text, self.offset, len(self.text))

    def original(self, start: int, end: int) -> tuple[int, int]:
        """From offsets in this sentence to offsets in the text as given."""
        if self.reading.closed:
            start, end = self.reading.closed.span(start, end)
        if (answer := self.answered) and end >= answer.start:
            shift = answer.offset - answer.start
            if start >= answer.start - 1:
                return self.document.span(max(start, answer.start) + shift, end + shift)
            # A table's answer may stand above what it answers.
            end = end + shift - self.offset if answer.offset > self.offset else answer.start - 1
        return self.document.span(self.offset + start, self.offset + end)

    def begin_trace(self) -> None:
        self.events = []
        if self.answered:
            self.note("answer", self.answered.start, len(self.text), "", self.answered.by)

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
        home: "Passage | None" = None,
        value_at: Location | None = None,
    ) -> None:
        """Add to the trace. Callers test `events` first, so that tracing costs nothing when off.

        `start` and `end` are in the passage `home`, if one is given.
        """
        assert self.events is not None
        target = self.original(about.start, about.end) if about else None
        rule, at = (by.name, by.clause.at) if by else ("", at)
        span = (home or self).original(start, end)
        self.events.append(Event(kind, *span, label, rule, at, detail, target, value_at))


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

    def mark_mentions(self, spans: Sequence[Span]) -> None:
        """For the contexts `after mention` and `before mention`."""
        self.mention_starts = {span.first for span in spans}
        self.mention_ends = {span.last for span in spans}

    def stretch(self, hit: Hit[C]) -> Stretch[C]:
        """An item leaves asides out, so its tokens need not touch."""
        last = hit.last - 1
        return Stretch(self.bounds[hit.first], self.bounds[last] + self.tokens[last].length, hit.by)

    def is_near(self, words: NearWords) -> bool:
        """Whether one of the words stands in this sentence or within a few lines of it."""
        passage = self.passage
        if words in passage.absent:
            return False
        for earlier, answer in passage.reading.asked:
            if earlier is words:
                return answer
        answer = passage.is_near(words)
        passage.reading.asked += ((words, answer),)
        return answer

    def note_hit(self, kind: str, hit: Hit[Clause], about: Span | None = None, detail: str = "") -> None:
        words = self.stretch(hit)
        label = about.label if about else ""
        self.passage.note(kind, words.start, words.end, label, hit.by, detail=detail, about=about)

    def note_overridden(self, clauses: ClauseSet[Clause], winner: Hit[Clause], about: Span) -> None:
        """Trace the clauses that matched from the same place as `winner`, and lost to it."""
        for hit in clauses.hits(self, winner.last if clauses.backward else winner.first):
            if hit.by is not winner.by:
                self.note_hit("overridden", hit, about, winner.by.name)
