"""From any source's suggestions to ranked proposals, with their evidence and their effect."""

from collections.abc import Iterable
from itertools import islice
from math import sqrt
from typing import get_args

from medrules.engine import Extractor
from medrules.lexicon.nearest import nearest
from medrules.lexicon.reader import MAX_TERM_LENGTH
from medrules.propose.effects import CONTEXT, effects
from medrules.propose.log import read_log, standing
from medrules.propose.model import (
    ConceptRef,
    Effect,
    Evidence,
    Help,
    Neighbour,
    Proposal,
    Snippet,
    Suggestion,
    proposal_id,
)
from medrules.propose.passages import Corpus, stem

_HELPS = get_args(Help)
_SNIPPETS = 4
_NEIGHBOURS = 3
# Enough occurrences to find a few different sentences among, where notes repeat themselves.
_SEARCHED = 50


def score(suggestion: Suggestion) -> float:
    """Each kind of help has its own third of the range from 0 to 1. A frequent term gains up to a tenth."""
    worth = suggestion.confidence * (1 - 0.1 / sqrt(max(suggestion.count, 1)))
    return round((len(_HELPS) - 1 - _HELPS.index(suggestion.helps) + worth) / len(_HELPS), 5)


def describe(
    extractor: Extractor, corpus: Corpus, suggestions: Iterable[Suggestion], top: int | None = None
) -> list[Proposal]:
    """The `top` suggestions as proposals, best first.

    Left out: terms that have been decided or are in a lexicon, and changes that would change nothing.
    """
    ranked = iter(_undecided(extractor, suggestions))
    neighbours = Neighbours(extractor)
    proposals: list[Proposal] = []
    while top is None or len(proposals) < top:
        # A few more than are needed, as those with no effect would otherwise cost another compilation.
        batch = list(islice(ranked, top and top - len(proposals) + top // 10 + 5))
        if not batch:
            break
        found = effects(extractor, corpus, [suggestion.change for suggestion in batch])
        useful = [
            (suggestion, effect) for suggestion, effect in zip(batch, found, strict=True) if effect.examples
        ]
        for suggestion, effect in useful[: top and top - len(proposals)]:
            proposals.append(_proposal(extractor, corpus, neighbours, suggestion, effect))
    return proposals


def _undecided(extractor: Extractor, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    key = extractor.sources.normaliser.key
    decided = standing(read_log(extractor.sources.project)).values()
    seen = {
        proposal_id(decision.change.action, key(decision.proposed or decision.change.words))
        for decision in decided
    }
    kept = []
    for suggestion in sorted(
        suggestions, key=lambda suggestion: (-score(suggestion), suggestion.change.words)
    ):
        change = suggestion.change
        id_ = proposal_id(change.action, key(change.words))
        known = change.action in ("add", "variant") and key(change.term) in extractor.terms
        if id_ not in seen and not known and change.words.strip() and len(change.words) <= MAX_TERM_LENGTH:
            seen.add(id_)
            kept.append(suggestion)
    return kept


class Neighbours:
    """Finds the entries that are spelt most like a term, one for each concept."""

    def __init__(self, extractor: Extractor) -> None:
        self._terms = extractor.terms
        self._key = extractor.sources.normaliser.key
        self._keys = self._terms.keys()

    def __call__(self, term: str, label: str, limit: int = _NEIGHBOURS) -> tuple[Neighbour, ...]:
        found: dict[str, Neighbour] = {}
        for near in nearest(self._key(term), self._keys, limit=4 * limit, least=0.4):
            if concept := self._terms.concept(near.surface, label, "exact"):
                _, entry = self._terms.entries(near.surface)[0]
                surface = next(
                    (surface for surface in entry.surfaces if self._key(surface) == near.surface),
                    near.surface,
                )
                reference, at = ConceptRef(concept.id, concept.name), str(self._terms.location(near.surface))
                neighbour = Neighbour(surface, reference, concept.codes, round(near.similarity, 2), at)
                found.setdefault(concept.name, neighbour)
        return tuple(found.values())[:limit]


def _proposal(
    extractor: Extractor, corpus: Corpus, neighbours: Neighbours, suggestion: Suggestion, effect: Effect
) -> Proposal:
    change = suggestion.change
    key = extractor.sources.normaliser.key(change.words)
    sought = stem(key) if change.action == "cue" else key
    places = list(corpus.find_word(sought))
    snippets = _snippets(extractor, corpus, places[:_SEARCHED], len(sought))
    return Proposal(
        id=proposal_id(change.action, key),
        term=change.term,
        action=change.action,
        concept=change.concept,
        phrase=change.phrase,
        label=change.label,
        word_list=change.word_list,
        score=score(suggestion),
        confidence=round(suggestion.confidence, 4),
        helps=suggestion.helps,
        frequency=len(places),
        documents=len({corpus.passages[index].document for index, _ in places}),
        source=suggestion.source,
        profile=extractor.sources.name,
        evidence=Evidence(
            suggestion.reason["en"],
            suggestion.patterns,
            snippets,
            neighbours(change.term, change.label),
            {name: text for name, text in suggestion.reason.items() if name != "en"},
        ),
        effect=effect,
    )


def _snippets(
    extractor: Extractor, corpus: Corpus, places: list[tuple[int, int]], length: int
) -> tuple[Snippet, ...]:
    """Different sentences, from different documents as far as there are any."""
    firsts: dict[str, tuple[int, int]] = {}
    for place in places:
        firsts.setdefault(corpus.passages[place[0]].document, place)
    snippets: dict[str, Snippet] = {}
    for index, at in [*firsts.values(), *places]:
        passage = corpus.passages[index]
        if len(snippets) < _SNIPPETS and passage.text not in snippets:
            start, end = extractor.sources.normaliser(passage.text).span(at, at + length)
            before, after = passage.text[max(start - CONTEXT, 0) : start], passage.text[end : end + CONTEXT]
            snippets[passage.text] = Snippet(passage.document, before, passage.text[start:end], after)
    return tuple(snippets.values())
