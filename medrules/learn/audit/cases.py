"""What an audit finds."""

from collections.abc import Iterable
from dataclasses import dataclass

from medrules.model.documents import Annotation


@dataclass(frozen=True, order=True)
class Place:
    """A stretch of the document at index `document`."""

    document: int
    start: int
    end: int

    def overlaps(self, other: "Place") -> bool:
        return self.document == other.document and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Case:
    """One doubtful place. Accepting it replaces the annotations in `now` by those in `fix`.

    `kind` is tag, boundary, bare or certainty. `expression` is the folded text, which cases are grouped by.
    `score` is between 0 and 1, and only ranks. `others` are places that speak for the fix.
    """

    kind: str
    score: float
    place: Place
    expression: str
    now: tuple[Annotation, ...]
    fix: tuple[Annotation, ...]
    reason: str
    others: tuple[Place, ...] = ()
    id: str = ""


def grouped(cases: Iterable[Case]) -> list[list[Case]]:
    """The cases of each expression. Ranked cases give ranked groups."""
    groups: dict[str, list[Case]] = {}
    for case in cases:
        groups.setdefault(case.expression, []).append(case)
    return list(groups.values())
