"""Deciding certainty, subject and time. Of the cues that reach a mention, the first written wins."""

from medrules.dsl.clauses import When
from medrules.engine.sentence import Passage, Sentence, Span, Verdict
from medrules.engine.stages.phrases import Chunker
from medrules.engine.stages.predicate import read_predicates, under
from medrules.engine.stages.scopes import scoped_cues
from medrules.engine.tables import Tables
from medrules.model.results import AXES


def decide(sentence: Sentence, tables: Tables, chunk: Chunker) -> None:
    """Give each span its verdicts. A label's rules see only the mentions of that label."""
    by_label: dict[str, list[Span]] = {}
    for span in sentence.spans:
        by_label.setdefault(span.label, []).append(span)
    for label, alike in by_label.items():
        sentence.mention_starts = {span.first for span in alike}
        sentence.mention_ends = {span.last for span in alike}
        read_predicates(sentence, alike, tables.labels[label])
        for span, cue in (
            scoped_cues(sentence, alike, tables.labels[label], chunk) if When in sentence.scan else ()
        ):
            verdict = Verdict(cue.by, cue.by.clause.value.text, [cue])
            offer(sentence.passage, span, span.verdicts, verdict)


def offer(passage: Passage, span: Span, verdicts: dict[str, Verdict], verdict: Verdict) -> None:
    axis = verdict.by.clause.axis
    earlier = verdicts.setdefault(axis, verdict)
    if earlier is verdict:
        return
    winner, loser = (verdict, earlier) if verdict.by.order < earlier.by.order else (earlier, verdict)
    verdicts[axis] = winner
    if passage.events is not None:
        place = _place(passage, span, loser)
        passage.note("overridden", *place, span.label, loser.by, detail=winner.by.name, about=span)


def note_verdicts(passage: Passage, span: Span, verdicts: dict[str, Verdict]) -> None:
    bounds = passage.reading.bounds
    for axis, values in AXES.items():
        if (verdict := verdicts.get(axis)) is None:
            passage.note(
                "decided", span.start, span.end, span.label, detail=f"{axis}={values[0]}", about=span
            )
            continue
        readings = ["positive"]
        for cue in reversed(verdict.cues):
            readings.insert(0, under(cue.by.clause, readings[0]))
        for cue, reading in zip(verdict.cues, readings, strict=False):
            passage.note(
                "cue", bounds[cue.first], bounds[cue.last], span.label, cue.by, detail=reading, about=span
            )
        place = _place(passage, span, verdict)
        passage.note("decided", *place, span.label, verdict.by, detail=f"{axis}={verdict.value}", about=span)


def _place(passage: Passage, span: Span, verdict: Verdict) -> tuple[int, int]:
    bounds, cues = passage.reading.bounds, verdict.cues
    return (bounds[cues[0].first], bounds[cues[0].last]) if cues else (span.start, span.end)
