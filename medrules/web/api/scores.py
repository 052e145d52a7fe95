"""The Scores page."""

from collections import Counter

from msgspec import Struct

from medrules.evaluate.scores import MICRO, Error, Scores, agree, as_gold_says, has_family, score
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import DISEASE
from medrules.web.api.excerpts import side_by_side
from medrules.web.workbench import Visit


class Filter(Struct):
    """Which errors to list. `cell` is a gold modality and the one found, as in the confusion table."""

    label: str = ""
    kind: str = ""
    cell: tuple[str, str] | None = None
    first: int = 0
    count: int = 50


def scores(visit: Visit, wanted: Filter) -> object:
    gold, extractor = visit.workbench.texts["gold"], visit.extractor(visit.saved)
    if not gold.documents:
        raise MedrulesError("load labelled text first")

    def run() -> Scores:
        found = extractor.pipe(document.text for document in gold.documents)
        return score(gold.documents, found, extractor.sources.labels)

    result = visit.workbench.recent.get("scores", (gold.version, extractor.sources.revision), run)
    family = has_family(gold.documents)
    errors = [error for error in result.errors if _is_wanted(error, wanted, family)]
    kinds = Counter(error.kind for error in errors)
    errors = [error for error in errors if wanted.kind in ("", error.kind)]
    first = wanted.first if 0 <= wanted.first < len(errors) else 0
    return {
        "documents": result.documents,
        "overall": result.by_label[MICRO],
        "labels": {label: row for label, row in result.by_label.items() if label != MICRO},
        "confusion": result.confusion,
        "family": family,
        "kinds": dict(kinds.most_common()),
        "total": len(errors),
        "first": first,
        "mistakes": [_mistake(error) for error in errors[first : first + wanted.count]],
    }


class ErrorSite(Struct):
    document: str
    start: int
    text: str


def document(visit: Visit, place: ErrorSite) -> str:
    """The whole text that an error is in. Ids may repeat, so the error's own words pick it out too."""
    for loaded in visit.workbench.texts["gold"].documents:
        if loaded.id == place.document and loaded.text.startswith(place.text, place.start):
            return loaded.text
    raise MedrulesError("that document is no longer loaded")


def _is_wanted(error: Error, wanted: Filter, family: bool) -> bool:
    gold = [span for _, span in error.gold]
    if wanted.cell:
        return any(
            (span.modality, as_gold_says(mention, family)) == wanted.cell
            and agree(mention, span, "exact", family)
            for span in gold
            for mention in error.found
            if mention.label == DISEASE
        )
    return wanted.label in {"", *(span.label for span in gold), *(mention.label for mention in error.found)}


def _mistake(error: Error) -> object:
    gold = [span for _, span in error.gold]
    sides = side_by_side(error.where, gold=gold, found=error.found)
    spans: list[tuple[int, int]] = [(span.start, span.end) for span in gold or error.found]
    place = ErrorSite(error.document, error.where.start, error.where.text)
    return sides | {"kind": error.kind, "place": place, "span": spans[0]}
