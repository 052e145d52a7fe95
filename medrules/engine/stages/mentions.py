"""From the readings of a document's sentences to the mentions that the user sees."""

from itertools import product
from operator import attrgetter

from msgspec.structs import replace

from medrules.engine.sentence import Passage, Span, Summary, Verdict
from medrules.engine.stages.concepts import with_modifiers
from medrules.engine.stages.modality import note_verdicts, offer
from medrules.engine.stages.outline import Outline
from medrules.engine.tables import Tables
from medrules.model.results import AXES, Attributes, Cue, Mention, modality_of

_ANSWERS = {values: (modality_of(*values[:2]), Attributes(*values)) for values in product(*AXES.values())}
_DEFAULTS = {axis: values[0] for axis, values in AXES.items()}
_UNQUALIFIED = _ANSWERS[tuple(_DEFAULTS.values())]


def mentions_of(passages: list[Passage], tables: Tables) -> list[Mention]:
    """A reading is shared by every copy of its sentence, so nothing here may change what one says."""
    mentions: list[Mention] = []
    outline = Outline(tables)
    for passage in passages:
        for span, (section, heading_passage, heading), listed in outline.place(passage):
            verdicts = span.verdicts
            if listed or section in tables.section_values:
                verdicts = dict(verdicts)
                for sets in tables.section_values.get(section, ()):
                    verdict = Verdict(sets, sets.clause.value.text, (), heading_passage, heading)
                    offer(passage, span, verdicts, verdict)
                if listed:
                    offer(passage, span, verdicts, listed)
                summary = _summarise(span, verdicts, tables)
            else:
                summary = span.summary = span.summary or _summarise(span, verdicts, tables)
            if passage.events is not None:
                note_verdicts(passage, span, verdicts)
            concept = (
                with_modifiers(passage, span, verdicts, tables) if summary.has_modifiers else span.concept
            )
            text = passage.document.original
            cues = []
            for home, first, last in summary.cues:
                start, end = (home or passage).original(first, last)
                if start < end:
                    cues.append(Cue(start, end, text[start:end]))
            if len(verdicts) > 1:
                cues = sorted(set(cues), key=attrgetter("start", "end"))
            start, end = passage.original(span.start, span.end)
            # One character such as ㎎ folds to several, which two spans could share.
            if not mentions or mentions[-1].end <= start:
                said = summary.modality, summary.attributes, concept, section, summary.rules
                mentions.append(Mention(start, end, text[start:end], span.label, *said, tuple(cues)))
    return mentions


def _summarise(span: Span, verdicts: dict[str, Verdict], tables: Tables) -> Summary:
    if not (verdicts or span.type):
        return Summary(*_UNQUALIFIED, span.rules, [], bool(span.concept and span.concept.modifiers))
    values = _DEFAULTS.copy()
    rules = span.rules
    cues = []
    for axis, verdict in verdicts.items():
        values[axis] = verdict.value
        if verdict.by.name not in rules:
            rules += (verdict.by.name,)
        for cue in verdict.cues:
            cues.append((verdict.passage, cue.start, cue.end))
            if cue.by.name not in rules:
                rules += (cue.by.name,)
    modality, attributes = _ANSWERS[tuple(values.values())]
    if span.type:
        attributes = replace(attributes, type=span.type)
    appends = tables.labels[span.label].coder.rules.appends
    modified = span.concept and (
        span.concept.modifiers or (verdicts and not appends.keys().isdisjoint(values.values()))
    )
    return Summary(modality, attributes, rules, cues, bool(modified))
