"""From labelled documents to a model."""

from collections.abc import Sequence

from medrules.corpus.labels import OTHER_TAGS
from medrules.learn.labelled import COPY
from medrules.learn.tagging.model import FORMAT, Card, Model, Progress, Settings, backend, file_hashes
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.model.version import VERSION
from medrules.project.sources import Sources


def train(
    documents: Sequence[Document],
    sources: Sources,
    settings: Settings | None = None,
    progress: Progress = lambda _: None,
) -> Model:
    """Every label of the gold is learnt, as each tells what is not another. Only the profile's come out."""
    settings = settings or Settings()
    found = {span.label for document in documents for span in document.gold or ()}
    labels = tuple(label for label in sources.labels if label in found)
    if not labels:
        raise MedrulesError(
            tr(
                "the gold has no span with a label of profile {sources} ({labels})",
                sources=sources.name,
                labels=", ".join(sources.labels),
            )
        )
    if unused := sorted(found - {*labels, *OTHER_TAGS}):
        progress(
            tr(
                "profile {sources} lacks {unused}, so the model will not give them",
                sources=sources.name,
                unused=", ".join(unused),
            )
        )
    families = _families(documents)
    details, weights = backend(settings.backend).fit(families, sources, settings, progress)
    rules = sources.name, sources.ruleset, file_hashes(sources)
    return Model(Card(FORMAT, VERSION, settings.backend, labels, *rules, len(families), details), weights)


def _families(documents: Sequence[Document]) -> list[list[Document]]:
    families = [[document] for document in documents if COPY not in document.id]
    by_id = {family[0].id: family for family in families}
    for document in documents:
        if COPY in document.id:
            original = document.id.rpartition(COPY)[0]
            if original not in by_id:
                by_id[original] = []
                families.append(by_id[original])
            by_id[original].append(document)
    return families
