"""The types of fact that a profile's rules declare, and the checks of the names in fact rules."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from medrules.dsl import fact_clauses, syntax
from medrules.dsl.clauses import Clause
from medrules.dsl.fact_clauses import FactCue, Filling, Like, Merge, Needs, Reaching, Recall, Slot, Under
from medrules.dsl.rules import NamedPattern, Rule
from medrules.dsl.syntax import Word
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Witness, nearest, suggest
from medrules.model.results import AXES, AXIS_OF

# The slots of each type by name, in the order written.
FactTypes: TypeAlias = dict[str, dict[str, Slot]]


def fact_types(rules: Iterable[Rule]) -> FactTypes:
    """Of two declarations of a slot the first holds, so a project can change how a shipped slot is read."""
    types: FactTypes = {}
    for rule in rules:
        for clause in rule.clauses if rule.kind == "fact" else ():
            if isinstance(clause, Slot):
                types.setdefault(rule.type or "", {}).setdefault(clause.name.text, clause)
    return types


def value_kinds(rules: Sequence[Rule]) -> dict[str, dict[str, tuple[str, ...]]]:
    """For each slot of each type, which of number, date and text its declarations can give."""
    kinds = {name: dict.fromkeys(slots, tuple[str, ...]()) for name, slots in fact_types(rules).items()}
    for rule in rules:
        for slot in (clause for clause in rule.clauses if isinstance(clause, Slot)):
            known = kinds[rule.type or ""]
            more = [fact_clauses.MEANS.get(word.text, "text") for word in slot.means] or ["text"]
            known[slot.name.text] = tuple(dict.fromkeys([*known[slot.name.text], *more]))
    return kinds


def slots_filled(clause: Clause, patterns: Mapping[str, NamedPattern]) -> list[Word]:
    """The slots that a clause captures, sets or recalls."""
    if isinstance(clause, Recall):
        return [clause.slot]
    if not isinstance(clause, Filling):
        return []
    parts = syntax.written_out(clause.pattern, patterns)
    captured = [part.slot for part in parts if isinstance(part, syntax.Capture)]
    return captured + [slot for slot, _ in clause.settings]


def check_facts(
    rules: Sequence[Rule], patterns: Mapping[str, NamedPattern], labels: Collection[str]
) -> Iterator[Diagnostic]:
    types = fact_types(rules)
    sections = {rule.name for rule in rules if rule.kind == "section"}
    for rule in (rule for rule in rules if rule.kind == "fact"):
        if (slots := types.get(rule.type or "")) is None:
            hint = tr("declare a new type's slots: slot NAME number")
            if nearest(rule.type or "", types):
                hint = suggest(rule.type or "", types)
            message = tr("unknown type of fact {type}", type=rule.type)
            lost = (Witness(each.text, "none", each.gives) for each in rule.examples if each.gives)
            yield Diagnostic("unknown-type", message, rule.at, hint, witness=next(lost, None))
            continue
        for clause in rule.clauses:
            yield from _unknown(slots_filled(clause, patterns), slots, deferred("slot"), "unknown-slot")
            match clause:
                case Slot():
                    yield from _unknown(clause.means, fact_clauses.MEANS, deferred("way to read a slot"))
                case Needs() | Merge():
                    yield from _unknown(clause.slots, slots, deferred("slot"), "unknown-slot")
                case Recall():
                    having = [name for name, declared in types.items() if clause.slot.text in declared]
                    yield from _unknown([clause.source], [*having, *labels], deferred("type or label"))
                case Under():
                    yield from _unknown(clause.sections, sections, deferred("section"))
                case Like():
                    yield from _unknown([clause.source], [*slots, *labels], deferred("slot or label"))
                    yield from _unknown(clause.axes, AXES, deferred("axis"))
                case Reaching():
                    yield from _unknown([clause.scope], [*fact_clauses.SCOPES, *slots], deferred("scope"))
                    if isinstance(clause, FactCue):
                        yield from _unknown([clause.value], AXIS_OF, deferred("value"))
                    if clause.gap and clause.scope.text not in ("later", "earlier"):
                        message = tr("`across` goes with `in later` or `in earlier`")
                        yield Diagnostic("unknown-value", message, clause.scope.at, tr("change the scope"))


def check_only_in_facts(rules: Sequence[Rule], patterns: Mapping[str, NamedPattern]) -> Iterator[Diagnostic]:
    """Other rules run before the mentions are known, and have no slots."""
    named = [
        name for name, each in patterns.items() if any(map(syntax.is_for_facts, syntax.walk(each.pattern)))
    ]
    for clause in (clause for rule in rules if rule.kind != "fact" for clause in rule.clauses):
        whole = syntax.Sequence(tuple(clause.patterns()))
        if any(map(syntax.is_for_facts, syntax.written_out(whole, patterns if named else {}))):
            message = tr("only a fact rule can have slots and `mention(LABEL)` in its patterns")
            yield Diagnostic("unknown-value", message, clause.at, tr("use @LABEL for the terms of a label"))


def _unknown(
    words: Iterable[Word], known: Collection[str], what: str, name: str = "unknown-value"
) -> Iterator[Diagnostic]:
    for word in words:
        if word.text not in known:
            yield Diagnostic(
                name,
                tr("unknown {what} {word}", what=tr(what), word=word.text),
                word.at,
                suggest(word.text, known),
            )
