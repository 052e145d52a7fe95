"""Precision, recall and F1 against labelled text."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from medrules.evaluate.details import TIME, judgements
from medrules.model.documents import Annotation, Document
from medrules.model.results import DISEASE, Mention
from medrules.text.excerpts import Excerpt, clusters, excerpt

MEASURES = ("exact", "exact+modality", "overlap", "overlap+modality")
MICRO = "micro"
_DETAILS = "(details)"


class Score(Struct, frozen=True):
    precision: float
    recall: float
    f1: float
    predicted: int
    gold: int


class Error(Struct, frozen=True):
    """`kind` is missed, spurious, span, label, modality, code or time."""

    kind: str
    document: str
    where: Excerpt
    gold: list[tuple[str, Annotation]]
    found: list[Mention]


class Scores(Struct, frozen=True):
    """`by_label` has each label and "micro", by measure. `confusion` is by gold modality, then by ours.

    `findings` compares each document's set of positive findings, as texts. `details` has each code system
    and the time, on the spans for which the gold gives them.
    """

    documents: int
    by_label: dict[str, dict[str, Score]]
    findings: Score
    confusion: dict[str, dict[str, int]]
    errors: list[Error]
    details: dict[str, Score]


def scored_labels(documents: Iterable[Document], labels: Sequence[str]) -> list[str]:
    """A label that the gold never uses was not annotated, so mentions of it are no errors."""
    used = {span.label for document in documents for span in document.gold or ()}
    return [label for label in labels if label in used] or list(labels)


def has_family(documents: Iterable[Document]) -> bool:
    return any(span.modality == "family" for document in documents for span in document.gold or ())


def as_gold_says(mention: Mention, family: bool) -> str:
    """MedTxt has no `family`: it calls a relative's finding general."""
    return "general" if mention.modality == "family" and not family else mention.modality


def agree(mention: Mention, gold: Annotation, measure: str, family: bool) -> bool:
    if mention.label != gold.label or mention.start >= gold.end or gold.start >= mention.end:
        return False
    if measure.startswith("exact") and (mention.start, mention.end) != (gold.start, gold.end):
        return False
    return not measure.endswith("modality") or gold.modality in (None, as_gold_says(mention, family))


def score(
    documents: Sequence[Document], predictions: Iterable[Sequence[Mention]], labels: Sequence[str]
) -> Scores:
    labels = scored_labels(documents, labels)
    family = has_family(documents)
    counts: Counter[tuple[str, str, str]] = Counter()
    confusion: dict[str, Counter[str]] = defaultdict(Counter)
    errors = []
    for document, predicted in zip(documents, predictions, strict=True):
        gold = [span for span in document.gold or () if span.label in labels]
        found = [mention for mention in predicted if mention.label in labels]
        _count_findings(counts, document.text, gold, found)
        for spans, mentions in clusters(gold, found):
            counts.update(_tallies(spans, mentions, family))
            for span in spans:
                for mention in mentions:
                    if span.modality and span.label == DISEASE and agree(mention, span, "exact", family):
                        confusion[span.modality][as_gold_says(mention, family)] += 1
            if kind := _fault(spans, mentions, family):
                texts = [(document.text[span.start : span.end], span) for span in spans]
                errors.append(
                    Error(kind, document.id, excerpt(document.text, [*spans, *mentions]), texts, mentions)
                )
    by_label = {
        label: {measure: _score(counts, label, measure) for measure in MEASURES} for label in (*labels, MICRO)
    }
    table = {modality: dict(row) for modality, row in confusion.items()}
    measures = sorted({measure for row, measure, _ in counts if row == _DETAILS})
    details = {measure: _score(counts, _DETAILS, measure) for measure in measures}
    return Scores(len(documents), by_label, _score(counts, "", "findings"), table, errors, details)


def _tallies(
    spans: list[Annotation], mentions: list[Mention], family: bool
) -> Iterator[tuple[str, str, str]]:
    for measure in MEASURES:
        for span in spans:
            recalled = any(agree(mention, span, measure, family) for mention in mentions)
            yield from _both(span.label, measure, "gold", *["recalled"] * recalled)
        for mention in mentions:
            right = any(agree(mention, span, measure, family) for span in spans)
            yield from _both(mention.label, measure, "predicted", *["right"] * right)
    for span in spans:
        for measure, is_answered, is_right in judgements(span, mentions):
            tallies = ["gold", *["predicted"] * is_answered, *["right", "recalled"] * is_right]
            yield from ((_DETAILS, measure, tally) for tally in tallies)


def _both(label: str, measure: str, *tallies: str) -> list[tuple[str, str, str]]:
    return [(row, measure, tally) for row in (label, MICRO) for tally in tallies]


def _count_findings(
    counts: Counter[tuple[str, str, str]], text: str, gold: list[Annotation], found: list[Mention]
) -> None:
    def positive(spans: Iterable[Annotation | Mention]) -> set[str]:
        chosen = (span for span in spans if span.label == DISEASE and span.modality == "positive")
        return {unicodedata.normalize("NFKC", text[span.start : span.end]) for span in chosen}

    theirs, ours = positive(gold), positive(found)
    sizes = {"gold": theirs, "predicted": ours, "right": theirs & ours, "recalled": theirs & ours}
    counts.update({("", "findings", tally): len(texts) for tally, texts in sizes.items()})


def _score(counts: Counter[tuple[str, str, str]], label: str, measure: str) -> Score:
    predicted, gold = counts[label, measure, "predicted"], counts[label, measure, "gold"]
    precision = counts[label, measure, "right"] / max(predicted, 1)
    recall = counts[label, measure, "recalled"] / max(gold, 1)
    return Score(precision, recall, 2 * precision * recall / ((precision + recall) or 1), predicted, gold)


def _fault(spans: list[Annotation], mentions: list[Mention], family: bool) -> str:
    if not spans or not mentions:
        return "missed" if spans else "spurious"
    if [(span.start, span.end) for span in spans] != [(mention.start, mention.end) for mention in mentions]:
        return "span"
    if spans[0].label != mentions[0].label:
        return "label"
    if not agree(mentions[0], spans[0], "exact+modality", family):
        return "modality"
    wrong = (judged.measure for judged in judgements(spans[0], mentions) if not judged.is_right)
    return next((TIME if measure == TIME else "code" for measure in wrong), "")
