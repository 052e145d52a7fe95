"""Keeping a document's own gold out of its features.

Terms imported from the training gold match it perfectly and new text only in part. A model that saw them as
they are would learn to copy them, and find nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from medrules.engine.extractor import Extractor
from medrules.engine.terms import CORPUS
from medrules.model.documents import Document
from medrules.project.sources import Sources

FOLDS = 5


def blind_extractors(
    families: list[list[Document]], sources: Sources
) -> Iterator[tuple[Extractor, list[list[Document]]]]:
    """Each fold, with an extractor that lacks the corpus terms which only that fold has labelled."""
    if not any(lexicon.source.get("name") == CORPUS for lexicon in sources.lexicons):
        yield Extractor(sources), families
        return
    folds = [families[number::FOLDS] for number in range(min(FOLDS, len(families)))]
    terms = [_labelled_terms([family[0] for family in fold], sources) for fold in folds]
    seen_in = Counter(term for own in terms for term in own)
    for fold, own in zip(folds, terms, strict=True):
        yield Extractor(_without(sources, {term for term in own if seen_in[term] == 1})), fold


def _labelled_terms(documents: list[Document], sources: Sources) -> set[str]:
    return {
        sources.folder.key(document.text[it.start : it.end].strip())
        for document in documents
        for it in document.gold or ()
        if it.label in sources.labels
    }


def _without(sources: Sources, terms: set[str]) -> Sources:
    lexicons, overlay = list(sources.lexicons), dict(sources.overlay)
    for at, lexicon in enumerate(lexicons):
        if lexicon.source.get("name") == CORPUS:
            kept = [it for it in lexicon.concepts if sources.folder.key(it.name.strip()) not in terms]
            lexicons[at] = structs.replace(lexicon, concepts=kept)
            # The cache holds the keys of the whole file, and is not asked about an overlaid one.
            overlay.setdefault(lexicon.path, "")
    return replace(sources, lexicons=lexicons, overlay=overlay)
