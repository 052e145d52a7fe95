"""Example sentences with their answers marked inline: `[肺炎](suspicion)は否定できない`."""

import re

from msgspec import Struct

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
            raise ValueError(f"the {marked[at]} in this example has no partner, or marks nothing")
        inner, notes, escaped, plain = piece.groups()
        if inner:
            plain = _ESCAPE.sub(r"\1", inner)
            marks.append(
                Mark(len(text), len(text) + len(plain), tuple((notes or "").replace(",", " ").split()))
            )
        text += plain or escaped
        at = piece.end()
    return text, marks
