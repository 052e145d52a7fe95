"""The compiler: from a profile's sources to the tables that the stages read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, Generic, NamedTuple

from medrules.dsl import clauses, syntax
from medrules.dsl.clauses import Clause, Side
from medrules.dsl.rules import Rule, with_borrowers
from medrules.dsl.syntax import EMPTY, Context, Pattern, Word
from medrules.engine.coding.coder import Coder
from medrules.engine.coding.rules import ConceptRules
from medrules.engine.compiled import C, ClauseSet, Compiled
from medrules.engine.contests import Contest, contests_of
from medrules.engine.known_words import KnownWords
from medrules.engine.lines import Lines
from medrules.engine.matching.automaton import Automaton
from medrules.engine.matching.nfa import WordSet
from medrules.engine.matching.patterns import Patterns
from medrules.engine.scanner import Scanner, Sought
from medrules.engine.terms import terms_of
from medrules.model.diagnostics import Location
from medrules.project.sources import Sources

# What the automata may remember about words, in dictionary entries.
_MEMORY_BUDGET = 1_250_000
_CHECK_EVERY = 50_000
_SIDES = ("left", "right")


class InflectedTerm(Clause, frozen=True):
    """Stands for the lexicon terms that inflect, which only an automaton over tokens can find."""


class Sides(NamedTuple, Generic[C]):
    left: ClauseSet[C] | None
    right: ClauseSet[C] | None


@dataclass(frozen=True, eq=False)
class Scope:
    """The cues of one axis and scope, with their `stop` and `skip` clauses."""

    axis: str
    name: str
    clauses: ClauseSet[clauses.Scoped]


class Tables:
    def __init__(self, sources: Sources) -> None:
        self.patterns = Patterns(sources)
        self.terms = terms_of(sources)
        self.normaliser = sources.normaliser
        self.sources_of_terms = {lexicon.source.get("name") for lexicon in sources.lexicons}
        self.loose = sources.profile.boundaries == "characters"
        self._unchecked = 0
        rules = with_borrowers([rule for rule in sources.rules if rule.kind != "fact"])
        written = [(rule, clause) for rule in rules for clause in rule.clauses]
        self.compiled = [Compiled(order, *pair, self.patterns) for order, pair in enumerate(written)]
        self.contests: dict[Contest, list[Compiled[Any]]] = defaultdict(list)
        for member in self.compiled:
            for contest in contests_of(member.rule, member.clause, sources.labels):
                self.contests[contest].append(member)
        self.labels = {label: LabelTables(label, self, sources) for label in sources.labels}

        edges: list[Compiled[Clause]] = [
            *self.members(clauses.Heading, "section"),
            *self.members(clauses.EndSection, "section"),
            *self.members(clauses.Divider, "layout"),
        ]
        self.paragraph_ends: dict[str | None, Compiled[Clause]] = {
            end.name: end for end in self.members(clauses.EndAtParagraph, "section")
        }
        self.section_values: dict[str | None, list[Compiled[clauses.Sets]]] = {}
        for sets in self.members(clauses.Sets, "section"):
            self.section_values.setdefault(sets.name, []).append(sets)
        answers, bullets = self.members(clauses.Answer, "layout"), self.members(clauses.Bullet, "layout")
        self.lines = Lines(answers, bullets, self.patterns)
        self._seeks_words = sources.profile.boundaries == "words"
        self.mends = self._seeks_words or bool(self.members(Clause, "layout"))

        in_lists = {
            member: None
            for label in self.labels
            for member in self.members(clauses.Scoped, "modality", label, "list")
        }
        drops = {drop: None for rules in self.labels.values() for drop in rules.drops}
        cues = {cue: None for rules in self.labels.values() for cue in rules.scopes}
        matches = [
            *self._sought(clauses.Match, self.members(clauses.Match, "match")),
            *(self._inflected(label) for label in self.labels if not self.loose),
        ]
        layout = [*self._sought(clauses.Heading, edges), *self._sought(clauses.Scoped, in_lists)]
        for kind in (clauses.Define, clauses.Close, clauses.Cut, clauses.Aside, clauses.Item):
            layout += self._sought(kind, self.members(kind, "layout"))
        others = [
            *self._sought(clauses.Drop, drops),
            *(Sought(cue.clause.pattern, clauses.When, cue, self.loose) for cue in cues),
        ]
        self.scanner = Scanner(matches + others + layout, self.patterns)

        attachments = self.members(clauses.Attach, "phrase")
        self.phrase_edges = ClauseSet(self.contests[Contest("phrase", "", "")], self.patterns)
        self.attachments = ClauseSet(attachments, self.patterns, backward=True)
        self.targets = self.patterns.automaton((attach.clause.target, attach) for attach in attachments)

    @cached_property
    def certainty_scanner(self) -> Scanner:
        """For the items of a sentence, which are scanned again for these cues alone."""
        cues = {cue: None for rules in self.labels.values() for cue in rules.certainty_scopes}
        return Scanner(
            (Sought(cue.clause.pattern, clauses.When, cue, self.loose) for cue in cues), self.patterns
        )

    @cached_property
    def known_words(self) -> KnownWords | None:
        clauses = (member.clause for member in self.compiled)
        return KnownWords(clauses, self.patterns, self.terms) if self._seeks_words else None

    def members(self, kind: type[C], rule_kind: str, label: str = "", place: str = "") -> list[Compiled[C]]:
        """The clauses of one type in the contests that fit, in the order written."""
        found = {
            member
            for contest, members in self.contests.items()
            if (contest.kind, contest.label) == (rule_kind, label) and place in ("", contest.place)
            for member in members
            if isinstance(member.clause, kind)
        }
        return sorted(found, key=attrgetter("order"))

    def bound_memory(self, characters: int) -> None:
        """Called with the length of each text that is read. Past the budget, the automata start afresh."""
        self._unchecked += characters
        if self._unchecked < _CHECK_EVERY:
            return
        self._unchecked = 0
        if self.patterns.size() + self.scanner.size() > _MEMORY_BUDGET:
            self.patterns.forget()
            self.scanner.clear()
            self.certainty_scanner.clear()

    def _sought(self, kind: type[Clause], members: Iterable[Compiled[Clause]]) -> list[Sought]:
        return [Sought(member.clause.pattern, kind, member) for member in members]

    def _inflected(self, label: str) -> Sought:
        nowhere = Location("")
        rule = Rule("match", "", nowhere, (Word(label, nowhere),))
        words = WordSet(self.terms.inflecting(label), backward=False)
        return Sought(words, clauses.Match, Compiled(-1, rule, InflectedTerm(nowhere), self.patterns))


class LabelTables:
    """The rules for one label."""

    def __init__(self, label: str, tables: Tables, sources: Sources) -> None:
        self.label = label
        self._tables = tables
        patterns = tables.patterns

        self.drops = dict.fromkeys(tables.members(clauses.Drop, "exclude", label))
        self.drop_beside = tables.members(clauses.DropBeside, "exclude", label)
        # One of these holds beside a candidate whenever a clause of `drop_beside` does.
        self.beside = _any_required_context(self.drop_beside, patterns)
        self.ignore: dict[str, ClauseSet[clauses.Ignore]] = {
            contest.topic: ClauseSet(members, patterns)
            for contest, members in tables.contests.items()
            if contest[:3] == ("exclude", label, "ignore") and contest.topic in tables.sources_of_terms
        }

        self.join = Sides(self._joining("left"), self._joining("right"))
        self.absorb = Sides(
            *(self._set(tables.members(clauses.Absorb, "concat", label, side)) for side in _SIDES)
        )
        self.grows = any((*self.join, *self.absorb))
        concepts = ConceptRules(label, tables.members(Clause, "concept", label), sources, patterns)
        self.coder = Coder(concepts, sources, tables.terms)

        predicate = tables.members(clauses.Scoped, "modality", label, "predicate")
        self.predicate = ClauseSet(
            [one for one in predicate if not isinstance(one.clause, clauses.Link)], patterns
        )
        self.chain = ClauseSet(
            [one for one in predicate if not isinstance(one.clause, clauses.Skip)], patterns
        )
        self.scopes: dict[Compiled[clauses.When], Scope] = {}
        for contest, members in tables.contests.items():
            if contest[:2] == ("modality", label) and contest.place not in ("predicate", "list"):
                scope = Scope(contest.topic, contest.place, ClauseSet(members, patterns, loose=tables.loose))
                self.scopes |= {
                    member: scope for member in members if isinstance(member.clause, clauses.When)
                }
        self.certainty_scopes = {
            cue: scope for cue, scope in self.scopes.items() if scope.axis == "certainty"
        }
        self.other_scopes = {cue: scope for cue, scope in self.scopes.items() if scope.axis != "certainty"}
        self.decides = bool(predicate or self.scopes)

    def _joining(self, side: Side) -> ClauseSet[clauses.Sided] | None:
        """These read away from the mention."""
        return self._set(
            self._tables.contests.get(Contest("concat", self.label, side), []), backward=side == "left"
        )

    def _set(self, members: list[Compiled[C]], *, backward: bool = False) -> ClauseSet[C] | None:
        return ClauseSet(members, self._tables.patterns, backward=backward) if members else None


def _any_required_context(members: Iterable[Compiled[Clause]], patterns: Patterns) -> list[Automaton[None]]:
    sides: dict[str, list[Pattern]] = defaultdict(list)
    for member in members:
        wanted = (context for context in member.clause.contexts if context.wanted and context.where != "near")
        required = next(wanted, Context("before", EMPTY, True))
        sides[required.where].append(required.pattern)
    return [
        patterns.single(syntax.Choice(tuple(any_of)), backward=where == "after")
        for where, any_of in sides.items()
    ]
