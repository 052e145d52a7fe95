"""How the facts of two readings of one text differ."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from medrules.messages import advice, joined, tr, trn
from medrules.model.results import Fact
from medrules.testing.causes import Cause
from medrules.testing.fact_answers import stated
from medrules.text.excerpts import Excerpt, clusters, one_line


class FactChange(Struct, frozen=True):
    """Facts of one type that overlap one another. `edits` is empty if no edit can be singled out."""

    document: str
    where: Excerpt
    before: list[Fact]
    after: list[Fact]
    edits: tuple[Cause, ...]


def fact_diff(old: Sequence[Fact], new: Sequence[Fact]) -> Iterator[tuple[list[Fact], list[Fact]]]:
    """A fact that only has another rule behind it is the same."""
    lost, gained = _not_in(old, new), _not_in(new, old)
    for name in dict.fromkeys(fact.type for fact in (*lost, *gained)):
        was, now = ([fact for fact in side if fact.type == name] for side in (lost, gained))
        yield from clusters(was, now)


def _not_in(facts: Sequence[Fact], others: Sequence[Fact]) -> list[Fact]:
    def said(fact: Fact) -> object:
        return fact.type, fact.start, fact.modality, frozenset(fact.slots.items())

    known = set(map(said, others))
    return sorted((fact for fact in facts if said(fact) not in known), key=lambda fact: fact.start)


def and_more(count: int) -> str:
    return joined(tr("and {count:,} more", count=count), advice("{option} shows them", "--limit"))


def fact_change_lines(changes: Sequence[FactChange], limit: int) -> Iterator[str]:
    by_edits: dict[tuple[Cause, ...], list[FactChange]] = {}
    for change in changes:
        by_edits.setdefault(change.edits, []).append(change)
    for edits, group in by_edits.items():
        named = one_line(tr(" and ").join(map(str, edits[:3]))) or tr("several edits together")
        yield f"{named}: " + trn("{count:,} change of facts", "{count:,} changes of facts", len(group))
        for change in group[:limit]:
            yield f"  {one_line(change.document)}:{change.where.start}  {change.where}"
            for sign, side in (("-", change.before), ("+", change.after)):
                yield from (one_line(f"    {sign} {fact.type} {stated([fact])}") for fact in side)
        if len(group) > limit:
            yield "  " + and_more(len(group) - limit)
        yield ""
