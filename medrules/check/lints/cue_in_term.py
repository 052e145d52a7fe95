from collections.abc import Iterator

from medrules.check import trials
from medrules.check.arenas import rivals
from medrules.check.frames import RIGHT, Frame
from medrules.check.lint import Files, Lint
from medrules.check.marking import marked, quote
from medrules.check.spelling import speller
from medrules.check.subject import Subject, is_starter
from medrules.check.words import Surface, place_of, surfaces
from medrules.model.diagnostics import Diagnostic, Witness

_DOUBTS = ("negation", "suspicion")


def find(subject: Subject) -> Iterator[Diagnostic]:
    labels = subject.sources.labels
    own = [
        it
        for it in surfaces(subject)
        if it.concept.label in labels and not is_starter(it.lexicon, it.concept)
    ]
    cues = {
        key
        for rival in (rivals(subject).values() if own else ())
        if rival.is_cue and rival.outcome in _DOUBTS and rival.arenas[0].place in RIGHT
        for key in speller(subject).spellings(rival.pattern)
        if key
    }
    lengths = set(map(len, cues))
    for surface in own:
        if any(surface.key[-n:] in cues for n in lengths) and (found := _try(subject, surface)):
            yield found


def _try(subject: Subject, surface: Surface) -> Diagnostic | None:
    text, label = surface.text.strip(), surface.concept.label
    terms, key = subject.extractor.terms, subject.sources.normaliser.key
    length = next((n for n in range(len(text) - 1, 1, -1) if terms.concept(key(text[:n]), label, "exact")), 0)
    if not length:
        return None
    frame = Frame(text, (length, len(text)), (length, len(text)), (0, length), label)
    apart, whole = trials.run(subject, frame, "fixed"), subject.extractor(text)
    cue = next((it for it in apart.events if it.kind == "cue" and it.at), None)
    if not (cue and cue.at and whole and whole[0].text == text and apart.mentions):
        return None
    value = apart.mentions[0].attributes.certainty
    if value not in _DOUBTS or whole[0].attributes.certainty == value:
        return None
    at = place_of(subject, surface)
    message = (
        f"{quote(text)} holds the cue {quote(text[cue.start :])}, so it is found as present, not as {value}"
    )
    witness = Witness(text, marked(text, whole), marked(text, apart.mentions), at)
    hint = f"remove it: {quote(text[:length])} is a term already"
    return LINT.finding(message, at, hint, [cue.at], witness=witness)


_RULES = 'modality suspected:\n    suspicion when "疑い"\n'
LINT = Lint(
    "MR308",
    "cue-in-term",
    "warning",
    "A term of yours is another term followed by a cue of negation or suspicion. The longer term wins, and "
    "the cue inside it is not seen.",
    Files(_RULES, "concepts:\n  - {id: a, name: 肺炎, variants: [肺炎の疑い]}\n"),
    Files(_RULES, "concepts:\n  - {id: a, name: 肺炎}\n"),
    find,
)
