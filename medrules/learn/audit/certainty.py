"""Certainties at odds with the cue that the rules find. A cue is plain if the gold mostly follows it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from medrules.engine import Extractor, Given
from medrules.learn.audit.cases import Case, Place
from medrules.learn.labelled import outermost
from medrules.messages import tr
from medrules.model.documents import Annotation, Document
from medrules.model.results import AXES, DISEASE

_CERTAINTIES = AXES["certainty"]
# In characters between a mention and its cue.
_NEAR, _FAR = 2, 10
_TRUST = 0.8
_SMOOTHING = 3


@dataclass(frozen=True)
class _Verdict:
    """`contexts` go from the widest to the narrowest. `cue` is empty where the rules found none."""

    place: Place
    gold: Annotation
    value: str
    cue: str
    contexts: tuple[tuple[object, ...], ...]


def find(documents: Sequence[Document], extractor: Extractor) -> Iterator[Case]:
    verdicts = [
        verdict for number, document in enumerate(documents) for verdict in _read(number, document, extractor)
    ]
    tallies: dict[tuple[object, ...], Counter[str | None]] = defaultdict(Counter)
    agreeing: dict[tuple[object, ...], list[Place]] = defaultdict(list)
    for verdict in verdicts:
        for context in verdict.contexts:
            tallies[context][verdict.gold.modality] += 1
        if verdict.value == verdict.gold.modality:
            agreeing[verdict.contexts[-1]].append(verdict.place)
    for verdict in verdicts:
        if verdict.value == verdict.gold.modality or (not verdict.cue and verdict.gold.modality == "general"):
            continue
        ruled, written = _TRUST, (1 - _TRUST) / 3
        for tally in (tallies[context] for context in verdict.contexts):
            others = tally.total() - 1 + _SMOOTHING
            ruled = (tally[verdict.value] + _SMOOTHING * ruled) / others
            written = (tally[verdict.gold.modality] - 1 + _SMOOTHING * written) / others
        score = ruled / (1 + 8 * written) * (0.9 if verdict.cue else 0.7)
        if "general" in (verdict.value, verdict.gold.modality):
            # Whether a statement is general knowledge seldom hangs on one word.
            score *= 0.5
        reason = (
            tr("the cue {cue} gives {value}", cue=verdict.cue, value=verdict.value)
            if verdict.cue
            else tr("no cue gives {modality}", modality=verdict.gold.modality)
        )
        text = documents[verdict.place.document].text[verdict.place.start : verdict.place.end]
        yield Case(
            "certainty",
            score,
            verdict.place,
            extractor.sources.normaliser.key(text),
            (verdict.gold,),
            (replace(verdict.gold, modality=verdict.value),),
            reason,
            tuple(agreeing[verdict.contexts[-1]][:2]) if verdict.cue else (),
        )


def _read(number: int, document: Document, extractor: Extractor) -> Iterator[_Verdict]:
    gold = outermost(document.gold)
    analysis = extractor.analyse(document.text, Given(gold, "gold", grow=False))
    decided = {
        event.about: event
        for event in analysis.events
        if event.kind == "decided" and event.detail.startswith("certainty=")
    }
    written = {
        (span.start, span.end): span
        for span in gold
        if span.label == DISEASE and span.modality in _CERTAINTIES
    }
    for mention in analysis.mentions:
        span = mention.start, mention.end
        # Corpora differ on the certainty of a relative's illness.
        if span not in written or mention.attributes.subject != "patient":
            continue
        event, value = decided[span], mention.attributes.certainty
        cue, gap = "", 0
        if event.rule and (event.start, event.end) != span:
            chain = [cue.end for cue in mention.cues if cue.start >= event.start >= mention.end]
            cue = document.text[event.start : max([event.end, *chain])]
            gap = max(event.start - mention.end, mention.start - event.end)
        wide = value, bool(cue), gap > _NEAR, gap > _FAR
        words = cue or document.text[mention.end : mention.end + 2]
        contexts = wide, (*wide, event.rule), (*wide, event.rule, words)
        yield _Verdict(Place(number, *span), written[span], value, cue, contexts)
