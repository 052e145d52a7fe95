"""Scores as text."""

from collections.abc import Iterator

from medrules.evaluate.scores import MEASURES, MICRO, Error, Scores
from medrules.model.results import MODALITIES
from medrules.text.excerpts import one_line


def score_lines(scores: Scores, *, errors: bool) -> Iterator[str]:
    yield f"{'':12}{'':7}" + "".join(f"  {measure:<19}" for measure in MEASURES).rstrip()
    yield (f"{'label':12}{'gold':>7}" + "  P     R     F1     " * len(MEASURES)).rstrip()
    for label, row in scores.by_label.items():
        if label != MICRO or len(scores.by_label) > 2:
            cells = "".join(
                f"  {score.precision:.3f} {score.recall:.3f} {score.f1:.3f}  " for score in row.values()
            )
            yield f"{label:12}{row['exact'].gold:7}{cells}".rstrip()
    found = scores.findings
    figures = f"P {found.precision:.3f}  R {found.recall:.3f}  F1 {found.f1:.3f}"
    yield f"\nSet of positive findings per document: {figures}"
    if scores.confusion:
        used = [
            modality
            for modality in MODALITIES
            if modality in scores.confusion or any(modality in row for row in scores.confusion.values())
        ]
        yield "\nModality of exact spans (rows: gold)"
        yield f"{'':12}" + "".join(f"{modality:>11}" for modality in used)
        for gold in used:
            yield f"{gold:12}" + "".join(
                f"{scores.confusion.get(gold, {}).get(modality, 0):11}" for modality in used
            )
    yield f"\n{len(scores.errors):,} errors in {scores.documents:,} documents" + (
        "" if errors else "; --errors lists them"
    )
    for error in scores.errors if errors else ():
        yield from _error_lines(error)


def _error_lines(error: Error) -> Iterator[str]:
    yield f"{one_line(error.document)}:{error.where.start}: {error.kind}: {error.where}"
    gold = [(text, span.label, span.modality) for text, span in error.gold]
    for side, spans in (
        ("gold", gold),
        ("found", [(mention.text, mention.label, mention.modality) for mention in error.found]),
    ):
        shown = (f"[{one_line(text)}]({', '.join(filter(None, notes))})" for text, *notes in spans)
        if spans:
            yield f"    {side + ':':7}{' '.join(shown)}"
