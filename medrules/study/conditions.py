"""What a patient must have to be in a cohort."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from medrules.lexicon.codes import CodeRange, code_ranges
from medrules.model.diagnostics import Location

INCLUDED, REVIEW, EXCLUDED = STATUSES = ("included", "review", "excluded")


@dataclass(frozen=True)
class SlotTest:
    """`operator` is = for one of several texts, or compares with the one number in `values`."""

    slot: str
    operator: str
    values: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Criterion:
    """Findings with one of `codes`, or facts of the type `fact`, and how many of them there must be."""

    codes: tuple[CodeRange, ...] = ()
    fact: str = ""
    where: tuple[SlotTest, ...] = ()
    sections: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    min_notes: int = 1
    min_days: int = 1
    at: Location | None = None


@dataclass(frozen=True)
class All:
    """With a `window`, the other parts are looked for that many days around each day of the first."""

    parts: tuple["Clause", ...]
    window: tuple[int, int] | None = None


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Clause", ...]


@dataclass(frozen=True)
class Not:
    part: "Clause"


Clause = Criterion | All | AnyOf | Not


@dataclass(frozen=True)
class Example:
    at: Location
    status: str
    notes: tuple[tuple[date | None, str], ...]


@dataclass(frozen=True)
class Condition:
    name: str
    clause: Clause
    examples: tuple[Example, ...] = ()

    @property
    def uses_facts(self) -> bool:
        return any(criterion.fact for criterion in criteria(self.clause))


def criteria(clause: Clause, *, negated: bool = True) -> Iterator[Criterion]:
    """The criteria in the order written. Without `negated`, those under a `not` are left out."""
    if isinstance(clause, Criterion):
        yield clause
    elif not isinstance(clause, Not):
        for part in clause.parts:
            yield from criteria(part, negated=negated)
    elif negated:
        yield from criteria(clause.part)


def condition_of_codes(text: str) -> Condition:
    """`CODES` or `NAME:CODES`."""
    name, _, codes = text.replace("：", ":").rpartition(":")
    return Condition(name.strip() or codes.strip(), Criterion(code_ranges(codes)))
