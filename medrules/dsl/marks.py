"""Example sentences with their answers marked inline: `[肺炎](suspicion)は否定できない`."""

import re
from collections.abc import Iterable

from msgspec import Struct

from medrules.messages import tr
from medrules.model.results import AXES, DISEASE, Mention

_PIECE = re.compile(r"\[((?:\\.|[^\[\]\\])+)\](?:\(([a-z][^()]*)\))?|\\(.)|([^\[\]])", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


class Mark(Struct, frozen=True):
    """`notes` are the words in parentheses: a label, values, a section, or pairs such as `icd10=J189`."""

    start: int
    end: int
    notes: tuple[str, ...]


def read_marks(marked: str) -> tuple[str, list[Mark]]:
    """The plain text and its marks. Raises ValueError when a bracket has no partner."""
    text = ""
    marks = []
    at = 0
    while at < len(marked):
        piece = _PIECE.match(marked, at)
        if piece is None:
            raise ValueError(
                tr("the {marked} in this example has no partner, or marks nothing", marked=marked[at])
            )
        inner, notes, escaped, plain = piece.groups()
        if inner:
            plain = _ESCAPE.sub(r"\1", inner)
            marks.append(
                Mark(len(text), len(text) + len(plain), tuple((notes or "").replace(",", " ").split()))
            )
        text += plain or escaped
        at = piece.end()
    return text, marks


def marked(text: str, mentions: Iterable[Mention]) -> str:
    """`text` with its mentions marked as in an example."""
    parts = []
    at = 0
    for mention in mentions:
        certainty, *others = ((getattr(mention.attributes, axis), values[0]) for axis, values in AXES.items())
        notes = [mention.label] if mention.label != DISEASE else [certainty[0]]
        notes += [value for value, default in [certainty, *others] if value != default]
        notes += filter(
            None, [mention.attributes.type and f"type={mention.attributes.type}", mention.section]
        )
        parts += [
            _plain(text[at : mention.start]),
            f"[{_plain(mention.text)}]({', '.join(dict.fromkeys(notes))})",
        ]
        at = mention.end
    return "".join(parts) + _plain(text[at:])


def _plain(text: str) -> str:
    return re.sub(r"[\[\]\\]", r"\\\g<0>", text).replace("\n", r"\n")
