"""From the readings of a document's sentences to the mentions that the user sees."""

from bisect import bisect_right
from itertools import product
from operator import attrgetter

from medrules.engine.sentence import Passage, Span, Verdict
from medrules.engine.stages.modality import note_verdicts, offer
from medrules.engine.stages.sections import section_changes
from medrules.engine.tables import Tables
from medrules.model.results import AXES, Attributes, Cue, Mention, modality_of

_ANSWERS = {values: (modality_of(*values[:2]), Attributes(*values)) for values in product(*AXES.values())}
_DEFAULTS = {axis: values[0] for axis, values in AXES.items()}


def mentions_of(passages: list[Passage], tables: Tables) -> list[Mention]:
    """A reading is shared by every copy of its sentence, so nothing here may change one."""
    mentions: list[Mention] = []
    section: str | None = None
    for passage in passages:
        changes = section_changes(passage, section) if passage.reading.section_edges else []
        for span in passage.reading.spans:
            passed = bisect_right(changes, span.start, key=attrgetter("start")) if changes else 0
            mention = _mention(passage, span, changes[passed - 1].section if passed else section, tables)
            # One character such as ㎎ folds to several, which two spans could share.
            if not mentions or mentions[-1].end <= mention.start:
                mentions.append(mention)
        if changes:
            section, passage.has_heading = changes[-1].section, True
        passage.section = section
    return mentions


def _mention(passage: Passage, span: Span, section: str | None, tables: Tables) -> Mention:
    verdicts = span.verdicts
    if section in tables.section_values:
        verdicts = dict(verdicts)
        for sets in tables.section_values[section]:
            offer(passage, span, verdicts, Verdict(sets, sets.clause.value.text))
    if passage.events is not None:
        note_verdicts(passage, span, verdicts)

    text, bounds = passage.document.original, passage.reading.bounds
    values = _DEFAULTS.copy()
    rules = span.rules
    cues = []
    for axis, verdict in verdicts.items():
        values[axis] = verdict.value
        if verdict.by.name not in rules:
            rules += (verdict.by.name,)
        for cue in verdict.cues:
            start, end = passage.original(bounds[cue.first], bounds[cue.last])
            if start < end:
                cues.append(Cue(start, end, text[start:end]))
            if cue.by.name not in rules:
                rules += (cue.by.name,)
    if len(verdicts) > 1:
        cues = sorted(set(cues), key=attrgetter("start", "end"))
    modality, attributes = _ANSWERS[tuple(values.values())]
    if span.type:
        attributes = Attributes(*values.values(), span.type)  # type: ignore[call-arg]
    start, end = passage.original(span.start, span.end)
    return Mention(
        start,
        end,
        text[start:end],
        span.label,
        modality,
        attributes,
        span.concept,
        section,
        rules,
        tuple(cues),
    )
