"""The trace of a text, arranged by sentence and mention, with the source line behind each step."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct

from medrules.engine import FACT_STEPS, Event, Extractor, Sentence
from medrules.explain.layers import layer_of
from medrules.model.diagnostics import Location
from medrules.model.results import Fact, Mention
from medrules.text.lines import split_lines

DROPPED = ("excluded", "ignored", "misaligned", "overlapped", "overruled")
LAYOUT = ("section", "answer", "close", "cut", "aside", "item", "bullet", "define")
_FOUND = ("selected", "tagged")
_LONGEST_SOURCE = 200


class Step(Struct, frozen=True):
    """A trace event (see `medrules.engine.trace`) with its words, and the line of the file behind it."""

    kind: str
    start: int
    end: int
    text: str
    label: str
    rule: str
    detail: str
    at: Location | None
    source: str
    about: str
    layer: str = ""


class TokenView(Struct, frozen=True):
    start: int
    end: int
    text: str
    pos: str
    form: str
    base: str


class Chunk(Struct, frozen=True):
    """A phrase. `head` is the index of the one that it depends on, or -1."""

    text: str
    head: int


class Explained(Struct, frozen=True):
    mention: Mention
    steps: list[Step]


class SentenceView(Struct, frozen=True):
    """`dropped` are candidates that came to nothing; `headings` are changes of section and other layout."""

    start: int
    end: int
    text: str
    tokens: list[TokenView]
    phrases: list[Chunk]
    mentions: list[Explained]
    dropped: list[Step]
    headings: list[Step]
    facts: list[Fact]
    fact_steps: list[Step]


def explain(extractor: Extractor, text: str) -> list[SentenceView]:
    analysis = extractor.analyse(text)
    step = _step_maker(extractor, text)
    views, trace = [], analysis.events
    for sentence in analysis.sentences:
        start, end = sentence.original(0, len(sentence.text))
        events = list(
            dict.fromkeys(event for event in trace if start <= (event.about or (event.start,))[0] < end)
        )
        mentions = [
            Explained(mention, [step(event) for event in events if _bears_on(event, mention)])
            for mention in analysis.mentions
            if start <= mention.start < end
        ]
        dropped = [step(event) for event in events if event.kind in DROPPED]
        headings = [step(event) for event in events if event.kind in LAYOUT]
        chunks = [
            Chunk(text[slice(*sentence.token_span(phrase.first, phrase.last))], phrase.head)
            for phrase in extractor.phrases(sentence)
        ]
        facts = [fact for fact in analysis.facts if start < fact.end <= end]
        fact_steps = [step(event) for event in sentence.passage.events or () if event.kind in FACT_STEPS]
        seen = _words(sentence), chunks, mentions, dropped, headings, facts, fact_steps
        views.append(SentenceView(start, end, text[start:end], *seen))
    return views


def steps_of(view: SentenceView, fact: Fact) -> list[Step]:
    """The steps that made one fact of the sentence. Of a merged fact, they are those of its later part."""
    groups: list[list[Step]] = []
    for step in view.fact_steps:
        if step.kind in ("fact", "unless"):
            groups.append([])
        groups[-1].append(step)
    slots = {(name, slot.start, slot.end) for name, slot in fact.slots.items() if slot.start is not None}
    for anchor, *steps in groups:
        filled = {(step.detail, step.start, step.end) for step in steps if step.kind == "slot"}
        is_inside = fact.start <= anchor.start and anchor.end <= fact.end
        is_whole = slots <= filled or (
            fact.start < anchor.start and any(step.kind == "merge" for step in steps)
        )
        if (anchor.kind, anchor.rule) == ("fact", fact.rule) and is_inside and is_whole:
            return [anchor, *steps]
    return []


def _bears_on(event: Event, mention: Mention) -> bool:
    if event.kind in DROPPED or not (event.about or event.kind in _FOUND):
        return False
    start, end = event.about or (event.start, event.end)
    return mention.start <= start and end <= mention.end


def _words(sentence: Sentence) -> list[TokenView]:
    words = []
    for index, token in enumerate(sentence.tokens):
        if token.surface:
            start, end = sentence.token_span(index, index + 1)
            words.append(
                TokenView(
                    start,
                    end,
                    sentence.passage.document.original[start:end],
                    token.pos,
                    token.form,
                    token.base,
                )
            )
    return words


def _step_maker(extractor: Extractor, text: str) -> Callable[[Event], Step]:
    @cache
    def lines(path: str) -> list[str]:
        return split_lines(extractor.sources.text(path))

    def step(event: Event) -> Step:
        at = event.value_at or event.at
        source = "".join(lines(at.path)[at.line - 1 : at.line]).strip()[:_LONGEST_SOURCE] if at else ""
        about = text[slice(*event.about)] if event.about else ""
        return Step(
            event.kind,
            event.start,
            event.end,
            text[event.start : event.end],
            event.label,
            event.rule,
            event.detail,
            at,
            source,
            about,
            layer_of(extractor.sources, event, text[event.start : event.end]),
        )

    return step
