"""Exclusions, and choosing among overlapping candidates: the longest first."""

from operator import attrgetter, itemgetter

from medrules.engine.automaton import Automaton, Entry
from medrules.engine.candidates import Candidate, span_of, term_key
from medrules.engine.sentence import Sentence, Span
from medrules.engine.survey import Hit, winners
from medrules.engine.tables import LabelTables, Tables
from medrules.engine.terms import Origin

_precedence = itemgetter(0, 1, 2, 3)
_start = attrgetter("start")
# How far an exclusion reaches, in characters of the sentence.
_Cover = tuple[int, Entry]


def select(sentence: Sentence, candidates: list[Candidate], tables: Tables) -> list[Span]:
    """The candidates that no exclusion drops and no longer one overlaps, from left to right."""
    candidates.sort(key=_precedence)
    tracing = sentence.events is not None
    surveyed = sentence.survey
    taken = bytearray(len(sentence.text))
    covers: dict[str, dict[int, _Cover]] = {}
    spans: list[Span] = []
    for candidate in candidates:
        _, _, start, label, end, finder = candidate
        if tracing:
            _note(sentence, "candidate", candidate, tables)
        if taken.find(1, start, end) >= 0:
            if tracing:
                winner = next(span for span in spans if span.start < end and start < span.end)
                _note(sentence, "overlapped", candidate, tables, winner)
            continue
        own = tables.labels[label]
        span = span_of(sentence, candidate, tables)
        if (
            own.ignore
            and isinstance(finder, Origin)
            and (entry := _ignoring(sentence, span, finder, own.ignore))
        ):
            if tracing:
                sentence.note("ignored", start, end, label, entry)
            continue
        if label not in covers:
            covers[label] = _covers(sentence, surveyed[own.drops]) if own.drops in surveyed else {}
        if entry := _excluding(sentence, span, own, covers[label]):
            if tracing:
                sentence.note("excluded", start, end, label, entry)
            continue
        taken[start:end] = b"\1" * (end - start)
        spans.append(span)
        if tracing:
            _note(sentence, "selected", candidate, tables)
    spans.sort(key=_start)
    return spans


def _ignoring(sentence: Sentence, span: Span, origin: Origin, ignore: Automaton) -> Entry | None:
    for entry in ignore.spanning(sentence.tokens, span.first, span.last):
        if entry.value == origin.source:
            return entry
    return None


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


def _excluding(sentence: Sentence, span: Span, own: LabelTables, covers: dict[int, _Cover]) -> Entry | None:
    if (cover := covers.get(span.start)) and span.end <= cover[0]:
        return cover[1]
    left, right, tokens = own.beside.left, own.beside.right, sentence.tokens
    if not ((right and right.holds(tokens, span.last)) or (left and left.holds(tokens, span.first))):
        return None
    for entry in own.drop_beside:
        if entry.allows(tokens, span.first, span.last):
            # The shorter candidates inside it go with it.
            _cover(covers, span.start, span.end, entry)
            return entry
    return None


def _note(
    sentence: Sentence, kind: str, candidate: Candidate, tables: Tables, about: Span | None = None
) -> None:
    _, _, start, label, end, finder = candidate
    if key := term_key(sentence, candidate):
        sentence.note(kind, start, end, label, at=tables.terms.location(key), detail=key, about=about)
    else:
        assert isinstance(finder, Entry)
        sentence.note(kind, start, end, label, finder, about=about)
