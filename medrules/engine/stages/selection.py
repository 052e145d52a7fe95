"""Exclusions, and choosing among overlapping candidates: the longest first."""

from operator import attrgetter
from typing import NamedTuple

from medrules.dsl.clauses import Clause, Drop
from medrules.engine.compiled import Compiled
from medrules.engine.scanner import winners
from medrules.engine.sentence import Sentence, Span
from medrules.engine.stages.candidates import Candidate, span_of
from medrules.engine.tables import LabelTables, Tables

_start = attrgetter("start")


class _Cover(NamedTuple):
    """An exclusion that reaches to `end`, in characters of the sentence."""

    end: int
    by: Compiled[Clause]


def select(
    sentence: Sentence, candidates: list[Candidate], tables: Tables
) -> tuple[list[Candidate], list[Span]]:
    """The candidates that no exclusion drops and no longer one overlaps, with their spans, in order."""
    taken = bytearray(len(sentence.text))
    covers: dict[str, dict[int, _Cover]] = {}
    selected: list[Candidate] = []
    spans: list[Span] = []
    for candidate in sorted(candidates, key=Candidate.precedence):
        start, end, label = candidate.start, candidate.end, candidate.label
        if sentence.tracing:
            _note(sentence, "candidate", candidate)
        if taken.find(1, start, end) >= 0:
            if sentence.tracing:
                winner = next(span for span in spans if span.start < end and start < span.end)
                _note(sentence, "overlapped", candidate, winner)
            continue
        rules = tables.labels[label]
        span = span_of(sentence, candidate)
        if label not in covers:
            covers[label] = _covers(sentence, rules) if Drop in sentence.scan else {}
        ignoring = _ignoring(sentence, candidate, span, rules) if rules.ignore else None
        if dropping := ignoring or _dropping(sentence, span, rules, covers[label]):
            if sentence.tracing:
                sentence.passage.note("ignored" if ignoring else "excluded", start, end, label, dropping)
            continue
        taken[start:end] = b"\1" * (end - start)
        selected.append(candidate)
        spans.append(span)
        if sentence.tracing:
            _note(sentence, "selected", candidate)
    selected.sort(key=_start)
    spans.sort(key=_start)
    return selected, spans


def _ignoring(
    sentence: Sentence, candidate: Candidate, span: Span, rules: LabelTables
) -> Compiled[Clause] | None:
    if not candidate.term or candidate.inflected:
        return None
    ignore = rules.ignore.get(candidate.term.lexicon.source.get("name", ""))
    return (
        next(iter(ignore.automaton.spanning(sentence.tokens, span.first, span.last)), None)
        if ignore
        else None
    )


def _dropping(
    sentence: Sentence, span: Span, rules: LabelTables, covers: dict[int, _Cover]
) -> Compiled[Clause] | None:
    if (cover := covers.get(span.start)) and span.end <= cover.end:
        return cover.by
    for context in rules.beside:
        if context.holds(sentence.tokens, span.first if context.backward else span.last):
            for drop in rules.drop_beside:
                if drop.allows(sentence, span.first, span.last):
                    # The shorter candidates inside it go with it.
                    _cover(covers, span.start, _Cover(span.end, drop))
                    return drop
    return None


def _covers(sentence: Sentence, rules: LabelTables) -> dict[int, _Cover]:
    """For each character that a `drop` pattern covers, the cover that reaches furthest."""
    covers: dict[int, _Cover] = {}
    if hits := [hit for hit in sentence.scan.get(Drop, ()) if hit.by in rules.drops]:
        for hit in reversed(winners(sentence, hits)):
            _cover(covers, sentence.bounds[hit.first], _Cover(sentence.bounds[hit.last], hit.by))
    return covers


def _cover(covers: dict[int, _Cover], start: int, cover: _Cover) -> None:
    for at in range(start, cover.end):
        if at not in covers or covers[at].end < cover.end:
            covers[at] = cover


def _note(sentence: Sentence, kind: str, candidate: Candidate, about: Span | None = None) -> None:
    place = candidate.start, candidate.end, candidate.label
    at = candidate.term.at if candidate.term else None
    sentence.passage.note(kind, *place, candidate.rule, at=at, detail=candidate.key, about=about)
