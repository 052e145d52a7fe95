"""Deciding certainty, subject and time. Of the cues that reach a mention, the first written wins."""

from collections.abc import Mapping

from medrules.dsl.clauses import When
from medrules.engine.compiled import Compiled, Stretch
from medrules.engine.sentence import Passage, Sentence, Span, Verdict
from medrules.engine.stages.items import items_of
from medrules.engine.stages.phrases import Chunker
from medrules.engine.stages.predicate import read_predicates, under
from medrules.engine.stages.scopes import scoped_cues
from medrules.engine.tables import Scope, Tables
from medrules.model.diagnostics import Location
from medrules.model.results import AXES


def decide(sentence: Sentence, tables: Tables, chunk: Chunker) -> None:
    """Give each span its verdicts. A label's rules see only the mentions of that label.

    Certainty keeps to an item. Whose finding it is, and when, may be said once for the whole sentence.
    """
    by_label: dict[str, list[Span]] = {}
    for span in sentence.spans:
        by_label.setdefault(span.label, []).append(span)
    for label, spans in by_label.items():
        rules = tables.labels[label]
        sentence.mark_mentions(spans)
        if not (items := rules.decides and items_of(sentence, spans, tables)):
            read_predicates(sentence, spans, rules)
            _read_scopes(sentence, spans, rules.scopes, chunk)
            continue
        for item in items:
            read_predicates(item.sentence, item.spans, rules)
            _read_scopes(item.sentence, item.spans, rules.certainty_scopes, chunk)
            if item.anchor and (inherited := item.anchor.verdicts.get("certainty")):
                for span in item.spans:
                    span.verdicts.setdefault("certainty", inherited)
        _read_scopes(sentence, spans, rules.other_scopes, chunk)


def _read_scopes(
    sentence: Sentence, spans: list[Span], scopes: Mapping[Compiled[When], Scope], chunk: Chunker
) -> None:
    if When in sentence.scan:
        for span, cue in scoped_cues(sentence, spans, scopes, chunk):
            verdict = Verdict(cue.by, cue.by.clause.value.text, [sentence.stretch(cue)])
            offer(sentence.passage, span, span.verdicts, verdict)


def offer(passage: Passage, span: Span, verdicts: dict[str, Verdict], verdict: Verdict) -> None:
    axis = verdict.by.clause.axis
    earlier = verdicts.setdefault(axis, verdict)
    if earlier is verdict:
        return
    winner, loser = (verdict, earlier) if verdict.by.order < earlier.by.order else (earlier, verdict)
    verdicts[axis] = winner
    if passage.events is not None:
        _note(passage, "overridden", span, loser, loser.cues[0] if loser.cues else None, winner.by.name)


def note_verdicts(passage: Passage, span: Span, verdicts: dict[str, Verdict]) -> None:
    for axis, values in AXES.items():
        if (verdict := verdicts.get(axis)) is None:
            passage.note(
                "decided", span.start, span.end, span.label, detail=f"{axis}={values[0]}", about=span
            )
            continue
        readings = ["positive"]
        for cue in reversed(verdict.cues):
            readings.insert(0, under(cue.by.clause, readings[0]))
        lines = [
            _negated_at(cue.by.clause, outer) for cue, outer in zip(verdict.cues, readings[1:], strict=True)
        ]
        for cue, reading, line in zip(verdict.cues, readings, lines, strict=False):
            _note(passage, "cue", span, verdict, cue, reading, line)
        first, line = (verdict.cues[0], lines[0]) if verdict.cues else (None, None)
        _note(passage, "decided", span, verdict, first, f"{axis}={verdict.value}", line)


def _negated_at(cue: When, outer: str) -> Location | None:
    """The `when negated` line, if the cues after this one make it count."""
    return cue.negated.at if cue.negated and outer == "negation" else None


def _note(
    passage: Passage,
    kind: str,
    span: Span,
    verdict: Verdict,
    cue: Stretch[When] | None,
    detail: str,
    value_at: Location | None = None,
) -> None:
    """The event stands at the cue or heading, which may be in an earlier sentence, or else at the mention."""
    words = cue or verdict.heading
    start, end = (words.start, words.end) if words else (span.start, span.end)
    by, home = cue.by if cue else verdict.by, verdict.passage if words else None
    passage.note(kind, start, end, span.label, by, detail=detail, about=span, home=home, value_at=value_at)
