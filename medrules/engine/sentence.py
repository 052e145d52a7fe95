"""What the stages of the pipeline pass along."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from medrules.engine.automaton import Automaton, Entry
from medrules.engine.survey import Survey
from medrules.engine.terms import Origin
from medrules.engine.trace import Event
from medrules.model.diagnostics import Location
from medrules.model.documents import Annotation
from medrules.text.fold import Folded
from medrules.text.tokens import Token


class Span(Struct, eq=False, gc=False):
    """A mention in the making: `text[start:end]` of its sentence, touching `tokens[first:last]`.

    `key` is the dictionary form of an inflected lexicon term. `predicate` marks a verb or
    adjective, whose own ending decides its modality.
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

    def credit(self, rule: str) -> None:
        if rule not in self.rules:
            self.rules += (rule,)


class Sentence(Struct, eq=False, gc=False):
    """Folded text at `offset` in its document. Token i is `text[bounds[i]:bounds[i + 1]]`.

    The first token is START and the last two are END and GUARD, all empty.
    """

    document: Folded
    offset: int
    text: str
    tokens: list[Token]
    bounds: Sequence[int]
    # Each lexicon term in the text: the index of its last character, its length and where it is from.
    terms: list[tuple[int, tuple[int, Origin]]]
    survey: Survey
    phrases: "list[Phrase] | None" = None
    events: list[Event] | None = None

    def original(self, start: int, end: int) -> tuple[int, int]:
        """From offsets in this sentence to offsets in the text as given."""
        return self.document.span(self.offset + start, self.offset + end)

    def within(self, ordered: Sequence[Annotation]) -> Iterator[tuple[int, int, Annotation]]:
        """The disjoint, ordered annotations that reach into this sentence, with their offsets in it."""
        start, end = self.original(0, len(self.text))
        places = range(len(self.text))
        low = bisect_right(ordered, start, key=attrgetter("end"))
        for it in ordered[low : bisect_left(ordered, end, key=attrgetter("start"))]:
            first = bisect_left(places, it.start, key=lambda at: self.original(at, at + 1)[0])
            last = bisect_left(places, it.end, key=lambda at: self.original(at, at + 1)[0])
            if first < last:
                yield first, last, it

    def token_span(self, first: int, last: int) -> tuple[int, int]:
        """Where `tokens[first:last]` stand in the text as given."""
        return self.original(self.bounds[first], self.bounds[last])

    def note(
        self,
        kind: str,
        start: int,
        end: int,
        label: str = "",
        entry: Entry | None = None,
        *,
        at: Location | None = None,
        detail: str = "",
        about: Span | None = None,
    ) -> None:
        """Add to the trace. Callers test `events` first, so that tracing costs nothing when off."""
        assert self.events is not None
        target = self.original(about.start, about.end) if about else None
        rule, at = (entry.name, entry.clause.at) if entry else ("", at)
        self.events.append(Event(kind, *self.original(start, end), label, rule, at, detail, target))

    def note_rivals(self, span: Span, automaton: Automaton, at: int, winner: Entry) -> None:
        """Trace the clauses that also matched from position `at`, and lost to `winner`."""
        for reach, entry in automaton.matches(self.tokens, at):
            if entry is not winner:
                start, end = sorted((self.bounds[at], self.bounds[reach]))
                self.note("overridden", start, end, span.label, entry, detail=winner.name, about=span)


class Phrase:
    """A bunsetsu: `tokens[first:last]`. `head` is the index of the phrase that it depends on, or -1."""

    __slots__ = ("first", "head", "last")

    def __init__(self, first: int, last: int, head: int = -1) -> None:
        self.first = first
        self.last = last
        self.head = head
