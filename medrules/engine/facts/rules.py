"""Compiling the fact rules of a profile."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from medrules.dsl import syntax
from medrules.dsl.clauses import Clause
from medrules.dsl.fact_clauses import (
    Anchor,
    FactCue,
    Like,
    Merge,
    Needs,
    Reaching,
    Recall,
    Slot,
    Under,
    Unless,
    With,
)
from medrules.dsl.fact_types import fact_types, slots_filled
from medrules.dsl.rules import Rule
from medrules.engine.compiled import C, Compiled
from medrules.engine.facts.captures import Capturer
from medrules.engine.facts.marks import over_marks
from medrules.engine.facts.values import SlotReader
from medrules.engine.matching.automaton import Automaton
from medrules.engine.matching.patterns import Patterns
from medrules.engine.scanner import Scanner, Sought
from medrules.model.results import AXES
from medrules.project.sources import Sources


class FactClause(Compiled[C]):
    """`slots` are those that it may fill. `gap` finds how far it reaches from an anchor."""

    __slots__ = ("capturer", "gap", "scope", "slots")

    def __init__(self, order: int, rule: Rule, clause: C, patterns: Patterns, sources: Sources) -> None:
        named = sources.patterns
        contexts = tuple(replace(each, pattern=over_marks(each.pattern, named)) for each in clause.contexts)
        pattern = over_marks(clause.pattern, named)
        super().__init__(order, rule, replace(clause, pattern=pattern, contexts=contexts), patterns)
        self.slots = {slot.text for slot in slots_filled(clause, named)}
        captures = any(isinstance(part, syntax.Capture) for part in syntax.walk(pattern))
        self.capturer = Capturer(pattern, patterns) if captures else None
        self.scope = clause.scope.text if isinstance(clause, Reaching) else ""
        self.gap: Automaton[None] | None = None
        if isinstance(clause, Reaching) and clause.gap:
            repeated = syntax.Repeat(over_marks(clause.gap, named), 0, None)
            self.gap = patterns.single(repeated, backward=self.scope == "earlier")


@dataclass(frozen=True, eq=False)
class FactRule:
    """A rule that has an anchor. After its own clauses come those of its type's rules that have none.

    `likes` are the slots and labels that its modality comes from, each with the axes. `needs` are
    those that its sentence must meet, and `final_needs` those that may wait for a `recall`.
    """

    name: str
    type: str
    readers: dict[str, SlotReader]
    withs: list[FactClause[With]]
    cues: list[FactClause[FactCue]]
    exceptions: list[FactClause[Unless]]
    needs: list[set[str]]
    likes: list[tuple[str, tuple[str, ...]]]
    sections: set[str]
    barred_sections: set[str]
    recalls: list[FactClause[Recall]]
    merges: list[FactClause[Merge]]
    final_needs: list[set[str]]


class FactRules:
    def __init__(self, sources: Sources, patterns: Patterns) -> None:
        rules = [rule for rule in sources.rules if rule.kind == "fact"]
        written = [(rule, clause) for rule in rules for clause in rule.clauses]
        self.compiled: list[FactClause[Any]] = [
            FactClause(order, *pair, patterns, sources) for order, pair in enumerate(written)
        ]
        self._sources = sources
        self._readers = {
            name: {slot: SlotReader(clause, sources) for slot, clause in slots.items()}
            for name, slots in fact_types(rules).items()
        }
        anchored = {each.name: each.rule for each in self.compiled if isinstance(each.clause, Anchor)}
        shared = [each for each in self.compiled if each.name not in anchored]
        self.by_name = {name: self._whole(rule, shared) for name, rule in anchored.items()}

        def scanner(kind: type[Clause], fact_type: str | None = None) -> Scanner:
            members = (each for each in self.compiled if fact_type in (None, each.rule.type))
            sought = (
                Sought(each.clause.pattern, kind, each) for each in members if isinstance(each.clause, kind)
            )
            return Scanner(sought, patterns)

        self.anchors = scanner(Anchor)
        # By type, so that a sentence is searched only for the words of the types that have an anchor in it.
        self.surroundings = {name: scanner(Reaching, name) for name in self._readers}

    def _whole(self, rule: Rule, shared: list[FactClause[Any]]) -> FactRule:
        members = [each for each in self.compiled if each.rule is rule]
        members += [each for each in shared if each.rule.type == rule.type]

        def of(kind: type[Clause]) -> list[FactClause[Any]]:
            return [each for each in members if isinstance(each.clause, kind)]

        declared = (clause for clause in rule.clauses if isinstance(clause, Slot))
        readers = {slot.name.text: SlotReader(slot, self._sources) for slot in declared}
        likes = [each.clause for each in of(Like)]
        needs = [{slot.text for slot in each.clause.slots} for each in of(Needs)]
        recalled = {each.clause.slot.text for each in of(Recall)}
        unders = [each.clause for each in of(Under)]
        return FactRule(
            rule.name,
            rule.type or "",
            self._readers.get(rule.type or "", {}) | readers,
            of(With),
            of(FactCue),
            of(Unless),
            [slots for slots in needs if slots.isdisjoint(recalled)],
            [(like.source.text, tuple(axis.text for axis in like.axes) or tuple(AXES)) for like in likes],
            {section.text for under in unders if under.wanted for section in under.sections},
            {section.text for under in unders if not under.wanted for section in under.sections},
            of(Recall),
            of(Merge),
            [slots for slots in needs if not slots.isdisjoint(recalled)],
        )
