"""Cases in their context: as text, as data, and as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence

from medrules.learn.audit.cases import Case, Place, grouped
from medrules.learn.labelled import outermost
from medrules.messages import tr
from medrules.model.documents import Annotation, Document
from medrules.model.results import DISEASE

COLUMNS = ("id", "decision", "score", "kind", "expression", "document", "now", "fix", "reason", "elsewhere")
_AROUND = 14


def in_context(document: Document, place: Place, marks: Sequence[Annotation] | None = None) -> str:
    """The place as rule examples mark it, with `marks` or else its own gold, and the rest of its line."""
    text = document.text
    if marks is None:
        marks = [
            span for span in outermost(document.gold) if place.start <= span.start and span.end <= place.end
        ]
    parts, done = [text[max(place.start - _AROUND, 0) : place.start].rpartition("\n")[2]], place.start
    for mark in marks:
        certainty = f", {mark.modality}" if mark.label == DISEASE and mark.modality else ""
        parts += text[done : mark.start], f"[{text[mark.start : mark.end]}]({mark.label}{certainty})"
        done = mark.end
    parts += text[done : place.end], text[place.end : place.end + 2 * _AROUND].partition("\n")[0]
    return " ".join("".join(parts).splitlines())


def _elsewhere(case: Case, documents: Sequence[Document]) -> list[str]:
    return [
        f"{in_context(documents[other.document], other)}  ({documents[other.document].id})"
        for other in case.others
    ]


def case_lines(case: Case, documents: Sequence[Document], *, others: bool = True) -> Iterator[str]:
    document = documents[case.place.document]
    yield f"  {case.id}  {case.kind}  {case.score:.2f}  {document.id}: {case.reason}"
    yield f"    now   {in_context(document, case.place, case.now)}"
    yield f"    fix   {in_context(document, case.place, case.fix)}"
    if others:
        yield from ("    " + tr("as in {line}", line=line) for line in _elsewhere(case, documents))


def text_lines(cases: Sequence[Case], documents: Sequence[Document]) -> Iterator[str]:
    for group in grouped(cases):
        place = group[0].place
        yield " ".join(documents[place.document].text[place.start : place.end].splitlines())
        for case, before in zip(group, [None, *group], strict=False):
            yield from case_lines(case, documents, others=not before or before.others != case.others)
        yield ""


def records(cases: Sequence[Case], documents: Sequence[Document]) -> Iterator[dict[str, object]]:
    def plain(marks: Sequence[Annotation]) -> list[Annotation]:
        return [Annotation(mark.start, mark.end, mark.label, mark.modality) for mark in marks]

    def located(place: Place) -> dict[str, object]:
        document = documents[place.document]
        where = {"document": document.id, "start": place.start, "end": place.end}
        return {**where, "context": in_context(document, place)}

    for case in cases:
        about = {
            "id": case.id,
            "kind": case.kind,
            "score": round(case.score, 3),
            "expression": case.expression,
        }
        change = {"now": plain(case.now), "fix": plain(case.fix), "reason": case.reason}
        yield {**about, **located(case.place), **change, "elsewhere": list(map(located, case.others))}


def rows(cases: Sequence[Case], documents: Sequence[Document]) -> Iterator[list[str | float]]:
    for case in (case for group in grouped(cases) for case in group):
        document = documents[case.place.document]
        about: list[str | float] = [
            case.id,
            "",
            round(case.score, 2),
            case.kind,
            case.expression,
            document.id,
        ]
        change = [in_context(document, case.place, marks) for marks in (case.now, case.fix)]
        yield [*about, *change, case.reason, " | ".join(_elsewhere(case, documents))]
