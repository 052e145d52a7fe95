"""The compiler: from a profile's sources to automata and rule tables."""

from collections import defaultdict
from dataclasses import dataclass

from medrules.dsl.syntax import Choice, Clause, Context, Pattern, Rule
from medrules.engine.automaton import Automaton, Entry
from medrules.engine.nfa import WordSet
from medrules.engine.patterns import EMPTY, Patterns
from medrules.engine.survey import Surveyor, in_context
from medrules.engine.term_patches import terms_of
from medrules.model.diagnostics import Location
from medrules.model.results import AXIS_OF, DISEASE
from medrules.project.memory import when_dropped
from medrules.project.sources import Sources

# Stands for the lexicon terms that inflect, which only an automaton over tokens can find.
INFLECTED = Entry(-1, Rule("match", "", Location("")), Clause("match", Location("")), [])


@dataclass(frozen=True, slots=True)
class Sides:
    left: Automaton | None
    right: Automaton | None


@dataclass(frozen=True, slots=True, eq=False)
class Scope:
    """The cues of one axis and scope, with their `stop` and `skip` clauses. It is a key of the survey."""

    label: str
    axis: str
    name: str
    cues: Automaton


@dataclass(frozen=True, slots=True, eq=False)
class LabelTables:
    """The rules for one label. A table is None where no rule fills it.

    `matches` and `drops` are the keys under which a sentence's survey has their hits.
    """

    label: str
    patterns: Patterns
    matches: object
    drops: object
    drop_beside: list[Entry]
    # Holds on some side of a candidate whenever one of `drop_beside` does.
    beside: Sides
    # True when one of `drop_beside` can hold with no word beside the candidate.
    drops_anywhere: bool
    # By the origin of the terms that they apply to.
    ignore: dict[object, Automaton]
    join: Sides
    absorb: Sides
    grows: bool
    predicate: Automaton | None
    chain: Automaton | None
    strip: Sides


def axis_and_scope(clause: Clause) -> tuple[str, str]:
    """What a modality clause bears on, and where its words stand relative to the mention."""
    name = clause.name.text if clause.name else "certainty"
    return AXIS_OF.get(name, name), clause.scope.text if clause.scope else "predicate"


def labels_of(rule: Rule) -> list[str]:
    return [label.text for label in rule.labels] or [DISEASE]


class Tables:
    def __init__(self, sources: Sources) -> None:
        self.patterns = Patterns(sources)
        when_dropped(self, self.patterns.release)
        self.terms = terms_of(sources)
        self.loose = sources.profile.boundaries == "characters"
        clauses = ((rule, clause) for rule in sources.rules for clause in rule.clauses)
        self.entries = [self.patterns.entry(order, *pair) for order, pair in enumerate(clauses)]
        self.surveyor = Surveyor(self.patterns)
        self.labels = {label: self._label(label) for label in sources.labels}

        sections = self._of_kind("section")
        headings = [entry for entry in sections if entry.verb != "sets"]
        self.headings = self._automaton(headings)
        for entry in headings:
            self.surveyor.add(self.headings, in_context(entry.clause), entry)
        self.section_values: dict[str, list[Entry]] = defaultdict(list)
        for entry in sections:
            if entry.verb == "sets":
                self.section_values[entry.name].append(entry)

        phrases = self._of_kind("phrase")
        self.chunks = self._automaton([entry for entry in phrases if entry.verb != "attach"])
        self.attachments = self._automaton(
            [entry for entry in phrases if entry.verb == "attach"], backward=True
        )
        targets = [(entry.clause.target, entry) for entry in phrases if entry.clause.target]
        self.targets = self.patterns.custom([*targets], False, False)

    def _of_kind(self, kind: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.rule.kind == kind]

    def _automaton(
        self, entries: list[Entry], *, backward: bool = False, loose: bool = False
    ) -> Automaton | None:
        return self.patterns.automaton(entries, backward=backward, loose=loose) if entries else None

    def _sides(self, entries: list[Entry], *, outward: bool | None) -> Sides:
        """`outward` automata read away from the mention, the others into it; None reads left to right."""
        left = [entry for entry in entries if entry.clause.side != "right"]
        right = [entry for entry in entries if entry.clause.side != "left"]
        return Sides(
            self._automaton(left, backward=outward is True), self._automaton(right, backward=outward is False)
        )

    def _label(self, label: str) -> LabelTables:
        by_kind: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if label in labels_of(entry.rule):
                by_kind[entry.rule.kind].append(entry)

        matches, drops = object(), object()
        if self.terms.inflecting[label] and not self.loose:
            inflecting = WordSet(self.terms.inflecting[label], backward=False)
            self.surveyor.add(matches, inflecting, INFLECTED)
        self._survey(matches, by_kind["match"])
        self._survey(drops, [entry for entry in by_kind["exclude"] if entry.verb == "drop"])
        drop_beside = [entry for entry in by_kind["exclude"] if not entry.clause.pattern]
        beside = self._beside(drop_beside)
        ignoring = [entry for entry in by_kind["exclude"] if entry.verb == "ignore"]
        ignores = {
            source: self._automaton([entry for entry in ignoring if entry.value == source])
            for source in {entry.value for entry in ignoring}
        }
        concat = by_kind["concat"]

        groups: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in by_kind["modality"]:
            groups[axis_and_scope(entry.clause)].append(entry)
        predicate = groups.pop(("certainty", "predicate"), [])
        for (axis, name), group in sorted(groups.items()):
            scope = Scope(label, axis, name, self.patterns.automaton(group, loose=self.loose))
            self._survey(scope, [entry for entry in group if entry.verb == "when"], loose=self.loose)
        return LabelTables(
            label=label,
            patterns=self.patterns,
            matches=matches,
            drops=drops,
            drop_beside=drop_beside,
            beside=beside,
            drops_anywhere=any(gate.start().accepts for gate in (beside.left, beside.right) if gate),
            ignore={it: ignore for it in self.terms.origins if (ignore := ignores.get(it.source))},
            join=self._sides([entry for entry in concat if entry.verb != "absorb"], outward=True),
            absorb=self._sides([entry for entry in concat if entry.verb == "absorb"], outward=None),
            grows=bool(concat),
            predicate=self._automaton([entry for entry in predicate if entry.verb != "link"]),
            chain=self._automaton([entry for entry in predicate if entry.verb != "skip"]),
            strip=self._sides(by_kind["core"], outward=False),
        )

    def _survey(self, table: object, entries: list[Entry], *, loose: bool = False) -> None:
        for entry in entries:
            if entry.clause.pattern:
                self.surveyor.add(table, entry.clause.pattern, entry, loose=loose)

    def _beside(self, entries: list[Entry]) -> Sides:
        sides: dict[str, list[Pattern]] = defaultdict(list)
        for entry in entries:
            required = next((it for it in entry.clause.contexts if it.wanted), Context("before", EMPTY, True))
            sides[required.where].append(required.pattern)
        gates = {
            where: self.patterns.plain(Choice(tuple(patterns)), backward=where == "after")
            for where, patterns in sides.items()
        }
        return Sides(gates.get("after"), gates.get("before"))
