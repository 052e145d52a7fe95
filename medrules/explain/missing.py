"""Why a span was not extracted."""

from dataclasses import replace

from msgspec import Struct, structs

from medrules.engine import Extractor
from medrules.explain.explanation import SentenceView, Step, explain
from medrules.lexicon.nearest import nearest
from medrules.model.diagnostics import Location
from medrules.model.results import Mention
from medrules.project.sources import Sources


class Neighbour(Struct, frozen=True):
    surface: str
    concept: str
    label: str
    at: Location


class WhyNot(Struct, frozen=True):
    """`reason` is the first that holds of:

    extracted    it is a mention
    dropped      it was a candidate; `steps` say what became of it
    other-label  a lexicon or a match rule gives it a label that the profile does not extract, see `listed`
    removed      a pack has it, see `listed`, and a higher layer takes it out
    sentences    it runs over the end of a sentence
    other-span   `mentions` overlap it; `steps` say how they grew, and where they stopped
    unknown      no lexicon has it and no rule matches it
    """

    start: int
    end: int
    text: str
    reason: str
    mentions: list[Mention]
    steps: list[Step]
    tokens: list[str]
    listed: list[Neighbour]
    nearest: list[Neighbour]


def why_not(extractor: Extractor, text: str, start: int, end: int) -> WhyNot:
    views = [view for view in explain(extractor, text) if view.start < end and start < view.end]
    explained = [
        entry
        for view in views
        for entry in view.mentions
        if entry.mention.start < end and start < entry.mention.end
    ]
    mentions = [entry.mention for entry in explained]
    dropped = [step for view in views for step in view.dropped if step.start < end and start < step.end]
    whole = [step for step in dropped if (step.start, step.end) == (start, end)]
    grown = [
        step
        for entry in explained
        for step in entry.steps
        if step.kind in ("selected", "join", "take", "absorb", "stop")
    ]
    key = extractor.sources.normaliser.key(text[start:end])
    listed = _unextracted(extractor, key)
    if not (listed or mentions or dropped):
        listed = _matched_in_vain(extractor.sources, text, start, end)
    if any((mention.start, mention.end) == (start, end) for mention in mentions):
        reason, steps = "extracted", grown
    elif whole or (dropped and not mentions):
        reason, steps = "dropped", whole or dropped
    elif removed := _removed(extractor.sources, key):
        reason, steps, listed = "removed", [], removed
    elif listed or len(views) > 1:
        reason, steps = "other-label" if listed else "sentences", []
    else:
        reason, steps = "other-span" if mentions else "unknown", grown
    return WhyNot(
        start,
        end,
        text[start:end],
        reason,
        mentions,
        steps,
        _tokens(views, start, end),
        listed,
        _near(extractor, key),
    )


def _tokens(views: list[SentenceView], start: int, end: int) -> list[str]:
    return [word.text for view in views for word in view.tokens if word.start < end and start < word.end]


def _unextracted(extractor: Extractor, key: str) -> list[Neighbour]:
    sources = extractor.sources
    found = []
    for lexicon in sources.lexicons:
        if (
            sources.labels_in(lexicon).difference(sources.labels)
            and key in (keys := sources.keys(lexicon)).keys
        ):
            concept = lexicon.concepts[keys.rows[keys.keys.index(key)]]
            if concept.label not in sources.labels:
                found.append(
                    Neighbour(key, concept.name, concept.label, Location(lexicon.path, concept.line))
                )
    return found


def _matched_in_vain(sources: Sources, text: str, start: int, end: int) -> list[Neighbour]:
    """What match rules would find there, if the profile extracted their labels."""
    idle = {rule.targets[0] for rule in sources.rules if rule.kind == "match"}.difference(sources.labels)
    if not idle:
        return []
    profile = structs.replace(sources.profile, labels=(*sources.labels, *sorted(idle)))
    return [
        Neighbour(step.text, step.text, step.label, step.at)
        for view in explain(Extractor(replace(sources, profile=profile)), text)
        for entry in view.mentions
        for step in entry.steps
        if step.kind == "selected" and step.label in idle and step.at
        if step.start < end and start < step.end
    ]


def _removed(sources: Sources, key: str) -> list[Neighbour]:
    """The entries of packs that have the term, and that a higher layer has taken it out of."""
    project, fold = sources.project, sources.normaliser.key
    return [
        Neighbour(key, concept.name, concept.label, Location(left.path, concept.line))
        for left in sources.lexicons
        if project.pack_of(left.path) and key not in sources.keys(left).keys
        for concept in sources.loader.lexicon(project.root, left.path, sources.overlay).content.concepts
        if key in map(fold, concept.surfaces)
    ]


def _near(extractor: Extractor, key: str) -> list[Neighbour]:
    terms, fold = extractor.terms, extractor.sources.normaliser.key
    found = []
    for near in nearest(key, terms.keys()):
        lexicon, concept = terms.entries(near.surface)[0]
        written = next(
            (surface for surface in concept.surfaces if fold(surface) == near.surface), near.surface
        )
        found.append(Neighbour(written, concept.name, concept.label, Location(lexicon.path, concept.line)))
    return found
