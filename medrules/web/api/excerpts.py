"""Spans in their context, as the pages draw them."""

from collections.abc import Iterable

from medrules.model.documents import Annotation
from medrules.model.results import Mention
from medrules.text.excerpts import Excerpt


def side_by_side(where: Excerpt, **sides: Iterable[Mention | Annotation]) -> dict[str, object]:
    """The excerpt's text, and each side's spans with offsets into it."""
    shift = where.start - len(where.before)

    def moved(span: Mention | Annotation) -> object:
        edges = {"start": span.start - shift, "end": span.end - shift}
        concept, attributes = (span.concept, span.attributes) if isinstance(span, Mention) else (None, None)
        return edges | {
            "label": span.label,
            "modality": span.modality,
            "concept": concept,
            "attributes": attributes,
        }

    # Line ends become signs of the same length, so that an excerpt stays on one line.
    text = (where.before + where.text + where.after).replace("\r", " ").replace("\n", "⏎")
    return {"text": text} | {name: [*map(moved, spans)] for name, spans in sides.items()}
