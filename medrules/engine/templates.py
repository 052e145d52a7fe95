"""Extract templates: which stretches of text around a term make a pattern for bootstrapping."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from medrules.dsl.clauses import Clause, Head, Surrounding, Tail, TermShape
from medrules.dsl.rules import Rule
from medrules.engine.sentence import Phrase

Units = tuple[str, ...]
_first = attrgetter("first")
_last = attrgetter("last")


class Template(Struct, frozen=True):
    """Each head and each tail is one alternative, in reading order. `terms` say what may stand between."""

    name: str
    heads: tuple[Units, ...]
    tails: tuple[Units, ...]
    terms: tuple[TermShape, ...]


def templates_of(rules: Iterable[Rule]) -> dict[str, Template]:
    """The templates among `rules`, each with what it inherits."""
    named = {rule.name: rule for rule in rules if rule.kind == "template"}

    def clauses(rule: Rule) -> list[Clause]:
        parent = named.get(rule.extends.text) if rule.extends else None
        return [*(clauses(parent) if parent else ()), *rule.clauses]

    def sides(rule: Rule, kind: type[Surrounding]) -> tuple[Units, ...]:
        units = (
            tuple(unit.text for unit in clause.units) for clause in clauses(rule) if isinstance(clause, kind)
        )
        return tuple(dict.fromkeys(units)) or ((),)

    def terms(rule: Rule) -> tuple[TermShape, ...]:
        return tuple(clause for clause in clauses(rule) if isinstance(clause, TermShape))

    return {
        name: Template(name, sides(rule, Head), sides(rule, Tail), terms(rule))
        for name, rule in named.items()
    }


def head_start(units: Units, phrases: list[Phrase], at: int) -> int | None:
    """Where a head that ends at position `at` starts; None if the sentence is too short.

    A `phrase` unit reaches the next phrase edge, so inside a phrase it is the rest of that phrase.
    """
    for unit in reversed(units):
        if at <= 1:
            return None
        at = at - 1 if unit == "morph" else phrases[bisect_left(phrases, at, key=_first) - 1].first
    return at


def tail_end(units: Units, phrases: list[Phrase], at: int) -> int | None:
    """Where a tail that starts at position `at` ends; None if the sentence is too short."""
    for unit in units:
        if at >= phrases[-1].last:
            return None
        at = at + 1 if unit == "morph" else phrases[bisect_right(phrases, at, key=_last)].last
    return at
