from medrules.check import trials
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.surfaces import Surface
from medrules.check.trial_sentences import RIGHT, TrialSentence
from medrules.dsl.marks import marked
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Witness

_DOUBTS = ("negation", "suspicion")


def find(profile: CheckedProfile) -> Findings:
    labels = profile.sources.labels
    terms = [
        surface for surface in profile.surfaces if surface.concept.label in labels and not surface.is_starter
    ]
    cues = {
        key
        for clause in (profile.active_clauses.values() if terms else ())
        if clause.is_cue and clause.outcome in _DOUBTS and clause.contests[0].place in RIGHT
        for key in profile.speller.spellings(clause.pattern)
        if key
    }
    lengths = set(map(len, cues))
    for surface in terms:
        if any(surface.key[-n:] in cues for n in lengths) and (found := _try(profile, surface)):
            yield found


def _try(profile: CheckedProfile, surface: Surface) -> Diagnostic | None:
    text, label = surface.text.strip(), surface.concept.label
    terms, key = profile.extractor.terms, profile.key
    length = next((n for n in range(len(text) - 1, 1, -1) if terms.concept(key(text[:n]), label, "exact")), 0)
    if not length:
        return None
    trial = TrialSentence(text, (length, len(text)), (length, len(text)), (0, length), label)
    apart, whole = trials.run(profile, trial, "fixed"), profile.extractor(text)
    cue = next((event for event in apart.events if event.kind == "cue" and event.at), None)
    if not (cue and cue.at and whole and whole[0].text == text and apart.mentions):
        return None
    value = apart.mentions[0].attributes.certainty
    if value not in _DOUBTS or whole[0].attributes.certainty == value:
        return None
    at = profile.place_of(surface)
    message = tr(
        "{text} holds the cue {other}, so it is found as present, not as {value}",
        text=quote(text),
        other=quote(text[cue.start :]),
        value=value,
    )
    witness = Witness(text, marked(text, whole), marked(text, apart.mentions), at)
    hint = tr("remove it: {text} is a term already", text=quote(text[:length]))
    return LINT.finding(message, at, hint, [cue.at], witness=witness)


_RULES = 'modality suspected:\n    suspicion when "疑い"\n'
LINT = Lint(
    "MR308",
    "cue-in-term",
    "warning",
    deferred(
        "A term of yours is another term followed by a cue of negation or suspicion. The longer term wins, "
        "and the cue inside it is not seen."
    ),
    ExampleProject(_RULES, "concepts:\n  - {id: a, name: 肺炎, variants: [肺炎の疑い]}\n"),
    ExampleProject(_RULES, "concepts:\n  - {id: a, name: 肺炎}\n"),
    find,
)
