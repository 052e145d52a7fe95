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
from medrules.model.results import AXES, DISEASE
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

        anchors = [each for each in self.compiled if isinstance(each.clause, Anchor)]
        # Most sentences have a finding, so what such an anchor needs is found in the same pass as anchors.
        common = {each.rule.type for each in anchors if _is_any_finding(each.clause)}
        reaching: dict[str | None, list[Sought]] = {name: [] for name in self._readers}
        first_pass = [Sought(each.clause.pattern, Anchor, each) for each in anchors]
        for each in self.compiled:
            if isinstance(each.clause, Reaching):
                group = first_pass if each.rule.type in common else reaching.setdefault(each.rule.type, [])
                group.append(Sought(each.clause.pattern, Reaching, each))
        self.anchors = Scanner(first_pass, patterns)
        # The other types' words are looked for only in a sentence that has one of their anchors.
        self.surroundings = {name: Scanner(sought, patterns) for name, sought in reaching.items() if sought}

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


def _is_any_finding(anchor: Clause) -> bool:
    """Whether an anchor is a mention of a finding, with nothing required beside it."""
    leaves = [part for part in syntax.walk(anchor.pattern) if not syntax.children(part)]
    marks = {value.text for part in leaves if isinstance(part, syntax.Tag) for value in part.values}
    is_bare = all(isinstance(part, syntax.Tag) for part in leaves)
    return is_bare and f"{DISEASE}/only" in marks and not any(each.wanted for each in anchor.contexts)
