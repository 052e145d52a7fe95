"""A table for one type of fact: a row for each fact, and a column for each slot."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from medrules.corpus.sheets import Cell
from medrules.corpus.writing import Context, Result, kept, sentence_around
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError, suggest
from medrules.model.results import Fact


class Column(NamedTuple):
    """`kind` is text, number, date, or offset."""

    name: str
    kind: str = "text"


_BEFORE = (Column("fact_type"), Column("start", "offset"), Column("end", "offset"), Column("modality"))
_AFTER = tuple(map(Column, ("words", "sentence", "rule", "ruleset")))


def require_type(context: Context) -> None:
    if context.fact_table and context.fact_table not in context.fact_types:
        hint = suggest(context.fact_table, context.fact_types) or tr(
            "the shipped facts are in the profile full"
        )
        raise MedrulesError(
            tr(
                "profile {profile} has no type of fact {fact_table}; {hint}",
                profile=context.profile,
                fact_table=context.fact_table,
                hint=hint,
            )
        )


def _slot_columns(context: Context, fact_type: str) -> list[tuple[str, Column]]:
    """A slot that holds numbers and text has a column for each, such as `value` and `value_text`."""
    return [
        (slot, Column(f"{slot}_{kind}" if index else slot, kind))
        for slot, kinds in context.fact_types[fact_type].items()
        for index, kind in enumerate(kinds)
    ]


def columns(context: Context, fact_type: str) -> list[Column]:
    """A slot or a kept column whose name is taken gets `slot_` or `source_` before it."""
    taken = {"id", *(column.name for column in (*_BEFORE, *_AFTER))}

    def free(name: str, prefix: str) -> str:
        while name.lower() in taken:
            name = prefix + name
        taken.add(name.lower())
        return name

    slots = [Column(free(name, "slot_"), kind) for _, (name, kind) in _slot_columns(context, fact_type)]
    fields = [Column(free(name, "source_")) for name in context.fields]
    return [Column("id"), *fields, *_BEFORE, *slots, *_AFTER]


def rows(result: Result, context: Context, fact_type: str) -> Iterator[list[Cell]]:
    first = [result.document.id, *kept(result.document, context).values()]
    for fact in (fact for fact in result.facts if fact.type == fact_type):
        values = [_cell(fact, slot, column.kind) for slot, column in _slot_columns(context, fact_type)]
        yield [
            *(*first, fact.type, fact.start, fact.end, fact.modality, *values),
            result.document.text[fact.start : fact.end],
            *(sentence_around(result, fact.start, fact.end), fact.rule, context.ruleset),
        ]


def _cell(fact: Fact, slot: str, kind: str) -> Cell:
    value = fact.slots[slot].value if slot in fact.slots else None
    held = "text" if isinstance(value, str) else "date" if isinstance(value, date) else "number"
    return value if held == kind else None


def with_dates(spooled: Iterable[list[Cell]], table: list[Column]) -> Iterator[list[Cell]]:
    """Rows wait as JSON, which has no dates."""
    for row in spooled:
        cells = zip(row, table, strict=True)
        yield [
            date.fromisoformat(str(cell)) if cell and kind == "date" else cell for cell, (_, kind) in cells
        ]
