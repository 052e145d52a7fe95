"""Scores as text."""

from collections.abc import Iterator

from medrules.evaluate.details import TIME, code_of
from medrules.evaluate.scores import MEASURES, MICRO, Error, Scores
from medrules.messages import tr
from medrules.model.results import MODALITIES
from medrules.text.excerpts import one_line
from medrules.text.tables import table


def score_lines(scores: Scores, *, errors: bool) -> Iterator[str]:
    rows: list[list[object]] = [["", "", *MEASURES], ["label", "gold", *["P     R     F1"] * len(MEASURES)]]
    for label, row in scores.by_label.items():
        if label != MICRO or len(scores.by_label) > 2:
            cells = (f"{counts.precision:.3f} {counts.recall:.3f} {counts.f1:.3f}" for counts in row.values())
            rows.append([label, row["exact"].gold, *cells])
    yield from table(rows)
    found = scores.findings
    figures = f"P {found.precision:.3f}  R {found.recall:.3f}  F1 {found.f1:.3f}"
    yield "\n" + tr("Set of positive findings per document: {figures}", figures=figures)
    if scores.details:
        yield "\n" + tr("Codes and time, where the gold gives them")
        rows = [
            [measure, counts.gold, f"{counts.precision:.3f} {counts.recall:.3f} {counts.f1:.3f}"]
            for measure, counts in scores.details.items()
        ]
        yield from table([["", "gold", "P     R     F1"], *rows])
    if scores.confusion:
        used = [
            modality
            for modality in MODALITIES
            if modality in scores.confusion or any(modality in row for row in scores.confusion.values())
        ]
        yield "\n" + tr("Modality of exact spans (rows: gold)")
        rows = [[gold, *(scores.confusion.get(gold, {}).get(answer, 0) for answer in used)] for gold in used]
        yield from table([["", *used], *rows], numbers=1)
    yield (
        "\n"
        + tr(
            "{count:,} errors in {documents:,} documents",
            count=len(scores.errors),
            documents=scores.documents,
        )
        + ("" if errors else tr("; --errors lists them"))
    )
    for error in scores.errors if errors else ():
        yield from _error_lines(error)


def _error_lines(error: Error) -> Iterator[str]:
    yield f"{one_line(error.document)}:{error.where.start}: {error.kind}: {error.where}"
    gold = [[text, span.label, span.modality or ""] for text, span in error.gold]
    found = [[mention.text, mention.label, mention.modality] for mention in error.found]
    if error.kind in ("code", TIME):
        span, mention = error.gold[0][1], error.found[0]
        gold[0] += [*(one_line(code) for _, code in span.codes), span.time]
        found[0] += [one_line(code_of(mention, system)) for system, _ in span.codes]
        found[0].append(span.time and mention.attributes.time)
    for side, spans in ((tr("gold: "), gold), (tr("found:"), found)):
        shown = (f"[{one_line(text)}]({', '.join(filter(None, notes))})" for text, *notes in spans)
        if spans:
            yield f"    {side}{' '.join(shown)}"
