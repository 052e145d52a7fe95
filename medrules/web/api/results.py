"""The results for the loaded notes, as `medrules extract` would write them."""

import io
from typing import Literal

from msgspec import Struct

from medrules.corpus.writing import Context, Result, load_format
from medrules.dsl.fact_types import value_kinds
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.history import provenance_of
from medrules.web.workbench import Download, Visit


class Wanted(Struct):
    format: Literal["xlsx", "csv", "jsonl", "html"]


def results(visit: Visit, wanted: Wanted) -> Download:
    documents, sources, form = visit.workbench.documents, visit.released(), load_format(wanted.format)
    if not documents:
        raise MedrulesError(tr("load some notes first"))
    form.requires()
    context = Context(
        sources.ruleset,
        sources.name,
        sources.labels,
        tuple(dict.fromkeys(name for document in documents for name in document.fields)),
        fact_types=value_kinds(sources.rules),
        provenance=tuple(provenance_of(sources, sources.ruleset).rows()),
    )
    extractor = visit.extractor(sources)
    found = extractor.results(document.text for document in documents)
    parts = []
    for document, result in zip(documents, found, strict=True):
        sentences = extractor.sentence_spans(document.text) if form.needs_sentences else ()
        parts.append(form.render(Result(document, result.mentions, sentences, result.facts), context))
    data = form.header(context) + form.separator.join(parts) + form.footer
    if form.finish:
        form.finish(io.BytesIO(data), whole := io.BytesIO(), context)
        data = whole.getvalue()
    return Download(data)
