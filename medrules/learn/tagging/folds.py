"""Keeping a document's own gold out of its features.

Terms imported or approved from the training gold match it perfectly and new text only in part. A model
that saw them as they are would learn to copy them, and find nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from medrules.engine import Extractor
from medrules.lexicon.model import CORPUS, Lexicon
from medrules.model.documents import Document
from medrules.project.sources import Sources

FOLDS = 5


def blind_extractors(
    families: list[list[Document]], sources: Sources
) -> Iterator[tuple[Extractor, list[list[Document]]]]:
    """Each fold, with an extractor that lacks the learnt terms which only that fold has labelled."""
    if not any(map(_may_come_from_gold, sources.lexicons)):
        yield Extractor(sources), families
        return
    folds = [families[number::FOLDS] for number in range(min(FOLDS, len(families)))]
    terms = [_labelled_terms([family[0] for family in fold], sources) for fold in folds]
    seen_in = Counter(term for fold_terms in terms for term in fold_terms)
    for fold, fold_terms in zip(folds, terms, strict=True):
        yield Extractor(_without(sources, {term for term in fold_terms if seen_in[term] == 1})), fold


def _may_come_from_gold(lexicon: Lexicon) -> bool:
    return bool(lexicon.concepts) and lexicon.source.get("name") in (CORPUS, "approved")


def _labelled_terms(documents: list[Document], sources: Sources) -> set[str]:
    return {
        sources.normaliser.key(document.text[span.start : span.end].strip())
        for document in documents
        for span in document.gold or ()
        if span.label in sources.labels
    }


def _without(sources: Sources, terms: set[str]) -> Sources:
    lexicons, overlay = list(sources.lexicons), dict(sources.overlay)
    for at, lexicon in enumerate(lexicons):
        if _may_come_from_gold(lexicon):
            kept = []
            for concept in lexicon.concepts:
                if surfaces := [
                    surface
                    for surface in concept.surfaces
                    if sources.normaliser.key(surface.strip()) not in terms
                ]:
                    kept.append(structs.replace(concept, name=surfaces[0], variants=tuple(surfaces[1:])))
            lexicons[at] = structs.replace(lexicon, concepts=kept)
            # The cache holds the keys of the whole file, and is not asked about an overlaid one.
            overlay.setdefault(lexicon.path, "")
    return replace(sources, lexicons=lexicons, overlay=overlay)
