"""Deciding certainty, subject and time. Of the cues that reach a mention, the first written wins."""

from typing import TypeAlias

from medrules.engine.automaton import Entry
from medrules.engine.predicate import Verdict, governing, under
from medrules.engine.scopes import Chunker, scoped_cues
from medrules.engine.sentence import Sentence, Span
from medrules.engine.tables import LabelTables
from medrules.model.results import AXES, AXIS_OF

Decisions: TypeAlias = dict[str, Verdict]


def decide(sentence: Sentence, spans: list[Span], own: LabelTables, chunk: Chunker) -> list[Decisions]:
    """The winning verdict on each axis that has one, for spans of one label."""
    own.patterns.mention_starts.positions = {span.first for span in spans}
    own.patterns.mention_ends.positions = {span.last for span in spans}
    if own.predicate and own.chain:
        verdicts = governing(sentence, spans, own.predicate, own.chain)
        decisions = [{"certainty": verdict} if verdict else {} for verdict in verdicts]
    else:
        decisions = [{} for _ in spans]
    for axis, hits in scoped_cues(sentence, spans, own, chunk):
        for span, decided, hit in zip(spans, decisions, hits, strict=True):
            if hit:
                _offer(sentence, span, decided, axis, (hit[2], hit[2].value, [hit]))
    return decisions


def apply_section(sentence: Sentence, span: Span, decided: Decisions, values: list[Entry]) -> None:
    for entry in values:
        _offer(sentence, span, decided, AXIS_OF[entry.value], (entry, entry.value, []))


def _offer(sentence: Sentence, span: Span, decided: Decisions, axis: str, verdict: Verdict) -> None:
    rival = decided.setdefault(axis, verdict)
    if rival is verdict:
        return
    winner, loser = (verdict, rival) if verdict[0].order < rival[0].order else (rival, verdict)
    decided[axis] = winner
    if sentence.events is not None:
        place = _place(sentence, span, loser)
        sentence.note("overridden", *place, span.label, loser[0], detail=winner[0].name, about=span)


def note_decisions(sentence: Sentence, span: Span, decided: Decisions) -> None:
    for axis, values in AXES.items():
        if (verdict := decided.get(axis)) is None:
            sentence.note(
                "decided", span.start, span.end, span.label, detail=f"{axis}={values[0]}", about=span
            )
            continue
        entry, value, hits = verdict
        readings = ["positive"]
        for _, _, cue in reversed(hits):
            readings.insert(0, under(cue, readings[0]))
        for (first, last, cue), reading in zip(hits, readings, strict=False):
            start, end = sentence.bounds[first], sentence.bounds[last]
            sentence.note("cue", start, end, span.label, cue, detail=reading, about=span)
        sentence.note(
            "decided",
            *_place(sentence, span, verdict),
            span.label,
            entry,
            detail=f"{axis}={value}",
            about=span,
        )


def _place(sentence: Sentence, span: Span, verdict: Verdict) -> tuple[int, int]:
    hits = verdict[2]
    return (sentence.bounds[hits[0][0]], sentence.bounds[hits[0][1]]) if hits else (span.start, span.end)
