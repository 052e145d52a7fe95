"""What a reader has said of a note or of a patient."""

from msgspec import Struct

from medrules.study.notes import Note
from medrules.study.sampling import Draw, code_of, findings_of
from medrules.study.saved import Result


class JudgedSpan(Struct, frozen=True, order=True):
    start: int
    end: int
    modality: str
    code: str = ""


class JudgedNote(Struct, frozen=True):
    draw: Draw
    type: str
    text: str
    spans: list[JudgedSpan]


class JudgedPatient(Struct, frozen=True):
    """`status` is the one that was listed. `notes` are there if the sheet has them."""

    draw: Draw
    condition: str
    status: str
    has: bool
    notes: list[Note]


Judged = JudgedNote | JudgedPatient


def spans_of(result: Result) -> list[JudgedSpan]:
    """What the rules say, in a reader's terms."""
    return [JudgedSpan(each.start, each.end, each.modality, code_of(each)) for each in findings_of(result)]
