"""The compiler: from a profile's sources to automata and rule tables."""

from collections import defaultdict
from dataclasses import dataclass

from medrules.dsl.syntax import Clause, Pattern, Rule
from medrules.engine.automaton import Automaton, Entry
from medrules.engine.nfa import WordSet
from medrules.engine.patterns import Patterns
from medrules.engine.terms import Terms
from medrules.model.diagnostics import Location
from medrules.model.results import AXIS_OF, DISEASE
from medrules.project.sources import Sources

# Stands for the lexicon terms that inflect, which only an automaton over tokens can find.
INFLECTED = Entry(-1, Rule("match", "", Location("")), Clause("match", Location("")), [])


@dataclass(frozen=True, slots=True)
class Sides:
    left: Automaton | None
    right: Automaton | None


@dataclass(frozen=True, slots=True)
class LabelTables:
    """The rules for one label. A table is None where no rule fills it."""

    label: str
    patterns: Patterns
    match: Automaton | None
    drop_inside: Automaton | None
    drop_beside: list[Entry]
    ignore: Automaton | None
    join: Sides
    absorb: Sides
    grows: bool
    predicate: Automaton | None
    chain: Automaton | None
    # Every cue outside the predicate, in one automaton: most sentences have none and stop there.
    signals: Automaton | None
    # Cues with their `stop` and `skip` clauses, by axis and scope.
    scopes: dict[tuple[str, str], Automaton]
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
        self.terms = Terms(sources)
        self.loose = sources.profile.boundaries == "characters"
        clauses = ((rule, clause) for rule in sources.rules for clause in rule.clauses)
        self.entries = [self.patterns.entry(order, *pair) for order, pair in enumerate(clauses)]
        self.labels = {label: self._label(label) for label in sources.labels}
        self.matching = [(tables.label, tables.match) for tables in self.labels.values() if tables.match]

        sections = self._of_kind("section")
        self.headings = self._automaton([entry for entry in sections if entry.verb != "sets"])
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

        matches: list[tuple[Pattern | WordSet, Entry | None]] = []
        if self.terms.inflecting[label] and not self.loose:
            matches.append((WordSet(self.terms.inflecting[label], backward=False), INFLECTED))
        matches += [(entry.clause.pattern, entry) for entry in by_kind["match"] if entry.clause.pattern]
        drops = [entry for entry in by_kind["exclude"] if entry.verb == "drop"]
        concat = by_kind["concat"]

        scopes: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in by_kind["modality"]:
            scopes[axis_and_scope(entry.clause)].append(entry)
        predicate = scopes.pop(("certainty", "predicate"), [])
        signals = sorted((it for group in scopes.values() for it in group if it.verb == "when"), key=_order)
        return LabelTables(
            label=label,
            patterns=self.patterns,
            match=self.patterns.custom(matches, False, False) if matches else None,
            drop_inside=self._automaton([entry for entry in drops if entry.clause.pattern]),
            drop_beside=[entry for entry in drops if not entry.clause.pattern],
            ignore=self._automaton([entry for entry in by_kind["exclude"] if entry.verb == "ignore"]),
            join=self._sides([entry for entry in concat if entry.verb != "absorb"], outward=True),
            absorb=self._sides([entry for entry in concat if entry.verb == "absorb"], outward=None),
            grows=bool(concat),
            predicate=self._automaton([entry for entry in predicate if entry.verb != "link"]),
            chain=self._automaton([entry for entry in predicate if entry.verb != "skip"]),
            signals=self._automaton(signals, loose=self.loose),
            scopes={key: self.patterns.automaton(group, loose=self.loose) for key, group in scopes.items()},
            strip=self._sides(by_kind["core"], outward=False),
        )


def _order(entry: Entry) -> int:
    return entry.order
