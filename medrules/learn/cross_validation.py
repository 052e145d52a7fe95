"""Cross-validation for profiles whose terms are learnt from gold."""

from collections.abc import Sequence

from medrules.engine import Extractor
from medrules.exchange.imports.corpus import CORPUS_PATH, corpus_text
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.model.results import Mention
from medrules.project.sources import Sources


def with_terms_of(sources: Sources, documents: Sequence[Document]) -> Extractor:
    """The profile with the labelled terms of `documents` in place of any gold terms imported before."""
    overlay = {**sources.overlay, CORPUS_PATH: corpus_text(documents, sources.normaliser)}
    for lexicon in sources.lexicons:
        if lexicon.source.get("name") == "corpus":
            overlay.setdefault(lexicon.path, "")
    learnt = sources.reload(overlay=overlay)
    if CORPUS_PATH not in learnt.digests:
        raise MedrulesError(
            tr(
                "profile {sources} does not read {corpus_path}, so it cannot learn terms",
                sources=sources.name,
                corpus_path=CORPUS_PATH,
            )
        )
    return Extractor(learnt)


def cross_validate(sources: Sources, documents: Sequence[Document], folds: int) -> list[list[Mention]]:
    """Each document's mentions, found with the terms of the other folds. Document n is in fold n mod k."""
    if not 2 <= folds <= len(documents):
        raise MedrulesError(
            tr("--folds must be from 2 to the number of documents, {count}", count=len(documents))
        )
    predictions: list[list[Mention]] = [[] for _ in documents]
    for fold in range(folds):
        extractor = with_terms_of(
            sources, [document for n, document in enumerate(documents) if n % folds != fold]
        )
        predictions[fold::folds] = extractor.pipe(document.text for document in documents[fold::folds])
    return predictions
