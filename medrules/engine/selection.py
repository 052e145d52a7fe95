"""Exclusions, and choosing among overlapping candidates: the longest first."""

from operator import attrgetter

from medrules.engine.automaton import Automaton, Entry
from medrules.engine.candidates import Candidate, span_of, term_key
from medrules.engine.sentence import Sentence, Span
from medrules.engine.survey import Hit, winners
from medrules.engine.tables import Tables
from medrules.text.tokens import Token

_start = attrgetter("start")
# How far an exclusion reaches, in characters of the sentence.
_Cover = tuple[int, Entry]


def select(sentence: Sentence, candidates: list[Candidate], tables: Tables) -> list[Span]:
    """The candidates that no exclusion drops and no longer one overlaps, from left to right."""
    candidates.sort()
    tracing = sentence.events is not None
    tokens = sentence.tokens
    taken = bytearray(len(sentence.text))
    covers: dict[str, dict[int, _Cover]] = {}
    for own in tables.labels.values():
        if own.drops in sentence.survey:
            covers[own.label] = _covers(sentence, sentence.survey[own.drops])
    spans: list[Span] = []
    for candidate in candidates:
        _, order, start, label, end, finder = candidate
        if tracing:
            _note(sentence, "candidate", candidate, tables)
        if taken.find(1, start, end) >= 0:
            if tracing:
                winner = next(span for span in spans if span.start < end and start < span.end)
                _note(sentence, "overlapped", candidate, tables, winner)
            continue
        own = tables.labels[label]
        span = span_of(sentence, candidate, tables)
        if order < 0 and finder in own.ignore and (entry := _ignoring(tokens, span, own.ignore[finder])):
            if tracing:
                sentence.note("ignored", start, end, label, entry)
            continue
        if label in covers and (cover := covers[label].get(start)) and end <= cover[0]:
            if tracing:
                sentence.note("excluded", start, end, label, cover[1])
            continue
        left, right = own.beside.left, own.beside.right
        near = (right and right.first[tokens[span.last]] is not None and right.holds(tokens, span.last)) or (
            left and left.first[tokens[span.first - 1]] is not None and left.holds(tokens, span.first)
        )
        if (near or own.drops_anywhere) and (entry := _beside(tokens, span, own.drop_beside)):
            # The shorter candidates inside it go with it.
            _cover(covers.setdefault(label, {}), start, end, entry)
            if tracing:
                sentence.note("excluded", start, end, label, entry)
            continue
        taken[start:end] = b"\1" * (end - start)
        spans.append(span)
        if tracing:
            _note(sentence, "selected", candidate, tables)
    spans.sort(key=_start)
    return spans


def _ignoring(tokens: list[Token], span: Span, ignore: Automaton) -> Entry | None:
    return next(iter(ignore.spanning(tokens, span.first, span.last)), None)


def _beside(tokens: list[Token], span: Span, drops: list[Entry]) -> Entry | None:
    return next((entry for entry in drops if entry.allows(tokens, span.first, span.last)), None)


def _covers(sentence: Sentence, hits: list[Hit]) -> dict[int, _Cover]:
    """For each character that an exclusion covers, the cover that reaches furthest."""
    covers: dict[int, _Cover] = {}
    for first, last, entry in winners(sentence.tokens, hits):
        _cover(covers, sentence.bounds[first], sentence.bounds[last], entry)
    return covers


def _cover(covers: dict[int, _Cover], start: int, end: int, entry: Entry) -> None:
    for at in range(start, end):
        if at not in covers or covers[at][0] < end:
            covers[at] = end, entry


def _note(
    sentence: Sentence, kind: str, candidate: Candidate, tables: Tables, about: Span | None = None
) -> None:
    _, _, start, label, end, finder = candidate
    if key := term_key(sentence, candidate):
        sentence.note(kind, start, end, label, at=tables.terms.location(key), detail=key, about=about)
    else:
        assert isinstance(finder, Entry)
        sentence.note(kind, start, end, label, finder, about=about)
