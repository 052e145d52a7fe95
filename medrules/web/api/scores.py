"""The Scores page."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from medrules.evaluate.scores import MICRO, Error, Scores, agree, as_gold_says, has_family, score
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import DISEASE
from medrules.web.api.excerpts import side_by_side
from medrules.web.api.paging import Page, page_of
from medrules.web.workbench import Texts, Visit


class Filter(Page):
    """Which errors to list. `cell` is a gold modality and the one found, as in the confusion table."""

    label: str = ""
    kind: str = ""
    cell: tuple[str, str] | None = None


class Place(Struct):
    """A document of the gold by its position, as ids may repeat."""

    version: int
    index: int


def scores(visit: Visit, wanted: Filter) -> object:
    gold, extractor = visit.workbench.texts["gold"], visit.extractor(visit.saved)
    if not gold.documents:
        raise MedrulesError(tr("load labelled text first"))

    def run() -> Scores:
        found = extractor.pipe(document.text for document in gold.documents)
        numbered = [replace(document, id=str(index)) for index, document in enumerate(gold.documents)]
        return score(numbered, found, extractor.sources.labels)

    result = visit.workbench.recent.get("scores", (gold.version, extractor.sources.revision), run)
    family = has_family(gold.documents)
    errors = [error for error in result.errors if _is_wanted(error, wanted, family)]
    kinds = Counter(error.kind for error in errors)
    errors = [error for error in errors if wanted.kind in ("", error.kind)]
    shown, paging = page_of(errors, wanted)
    return paging | {
        "documents": result.documents,
        "overall": result.by_label[MICRO],
        "labels": {label: row for label, row in result.by_label.items() if label != MICRO},
        "confusion": result.confusion,
        "family": family,
        "kinds": dict(kinds.most_common()),
        "mistakes": [_mistake(error, gold) for error in shown],
    }


def document(visit: Visit, place: Place) -> str:
    """The whole text that an error is in."""
    gold = visit.workbench.texts["gold"]
    if gold.version != place.version or not 0 <= place.index < len(gold.documents):
        raise MedrulesError(tr("that document is no longer loaded"))
    return gold.documents[place.index].text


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


def _mistake(error: Error, loaded: Texts) -> object:
    """`missing` has the words and label of each gold span that no mention has."""
    gold, index = [span for _, span in error.gold], int(error.document)
    spans: list[tuple[int, int]] = [(span.start, span.end) for span in gold or error.found]
    found = {(mention.start, mention.end, mention.label) for mention in error.found}
    return side_by_side(error.where, gold=gold, found=error.found) | {
        "kind": error.kind,
        "document": loaded.documents[index].id,
        "place": Place(loaded.version, index),
        "span": spans[0],
        "missing": [
            (words, span.label)
            for words, span in error.gold
            if (span.start, span.end, span.label) not in found
        ],
    }
