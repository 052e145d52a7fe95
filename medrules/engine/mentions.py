"""From a span in folded text to the mention that the user sees."""

from itertools import product

from medrules.engine.modality import Decisions
from medrules.engine.sentence import Sentence, Span
from medrules.model.results import AXES, Attributes, ConceptMatch, Cue, Mention, modality_of

_ANSWERS = {values: (modality_of(*values[:2]), Attributes(*values)) for values in product(*AXES.values())}
_CERTAINTY, _SUBJECT, _TIME = (values[0] for values in AXES.values())


def make_mention(
    sentence: Sentence, span: Span, decided: Decisions, concept: ConceptMatch | None, section: str | None
) -> Mention:
    document, offset, bounds = sentence.document, sentence.offset, sentence.bounds
    text = document.original
    certainty, subject, time = _CERTAINTY, _SUBJECT, _TIME
    rules = span.rules
    cues: tuple[Cue, ...] = ()
    for axis, (entry, value, hits) in decided.items():
        if axis == "certainty":
            certainty = value
        elif axis == "subject":
            subject = value
        else:
            time = value
        if entry.name not in rules:
            rules += (entry.name,)
        for first, last, cue in hits:
            start, end = document.span(offset + bounds[first], offset + bounds[last])
            if start < end:
                cues += (Cue(start, end, text[start:end]),)
            if cue.name not in rules:
                rules += (cue.name,)
    if len(decided) > 1:
        cues = tuple(sorted(set(cues), key=lambda cue: (cue.start, cue.end)))
    modality, attributes = _ANSWERS[certainty, subject, time]
    if span.type:
        attributes = Attributes(certainty, subject, time, span.type)
    start, end = document.span(offset + span.start, offset + span.end)
    return Mention(
        start, end, text[start:end], span.label, modality, attributes, concept, section, rules, cues
    )
