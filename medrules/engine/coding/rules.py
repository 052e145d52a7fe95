"""The `concept` rules of one label, compiled."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from medrules.dsl import clauses, syntax
from medrules.dsl.clauses import Clause
from medrules.dsl.syntax import Pattern
from medrules.engine.coding.wording import letters_of, token_of
from medrules.engine.compiled import ClauseSet, Compiled
from medrules.engine.matching.automaton import Automaton
from medrules.engine.matching.patterns import Patterns
from medrules.model.diagnostics import Location
from medrules.project.sources import Sources

C = TypeVar("C", bound=Clause)

_ANY = syntax.Special("any")
_NAME_PARTS = (clauses.Strip, clauses.Omit, clauses.Keep, clauses.Equate, clauses.Reword)


class ConceptRules:
    """`members` are the label's clauses in order of precedence."""

    def __init__(
        self, label: str, members: Sequence[Compiled[Any]], sources: Sources, patterns: Patterns
    ) -> None:
        self.label = label
        self.members = members
        self.fold = sources.normaliser.key
        self.edges = sources.normaliser.edges
        self.patterns = patterns
        self._sources = sources
        self._tables: dict[str, dict[str, list[tuple[str, Location]]]] = {}
        self._singles: dict[tuple[int, bool], Automaton[None]] = {}

        # These match the characters of a wording.
        on_tokens = [by for by in self.of(clauses.Strip) if self._needs_sentence(by.clause)]
        parts = [by for by in members if isinstance(by.clause, _NAME_PARTS) and by not in on_tokens]
        self.words = patterns.automaton(((by.clause.pattern, by) for by in parts), backward=True)
        self.appends = {by.clause.value.text: by for by in reversed(self.of(clauses.AppendWhen))}
        self.recodes = {by.clause.source: by for by in reversed(self.of(clauses.Recode))}
        self.omit_unknown = self.of(clauses.OmitUnknown)
        refuse = self.of(clauses.Refuse)
        self._refusals = patterns.automaton(((by.clause.pattern, by) for by in refuse), backward=True)
        self.respell = self._set(self.of(clauses.Respell))

        # These match the tokens of a sentence.
        self.strip = self._set(on_tokens)
        gathers = self.of(clauses.Gather)
        left, right = ([by for by in gathers if by.clause.side == side] for side in ("left", "right"))
        self.before = self._set([*left, *self.of(clauses.Share)], backward=True)
        self.after = self._set([*right, *self.of(clauses.Append)])
        self.only_strips = bool(members) and len(self.of(clauses.Strip)) == len(members)

    @cached_property
    def ends(self) -> tuple[ClauseSet[clauses.Strip] | None, ClauseSet[clauses.Strip] | None]:
        """The `strip` clauses that read into a mention from its left, and from its right."""
        left, right = (
            [by for by in self.of(clauses.Strip) if side in by.clause.sides] for side in ("left", "right")
        )
        return self._set(left), self._set(right, backward=True)

    def of(self, kind: type[C]) -> list[Compiled[C]]:
        return [by for by in self.members if isinstance(by.clause, kind)]

    def refusing(self, name: str) -> tuple[Compiled[clauses.Refuse], ...]:
        """The `refuse` clauses that match the whole of a folded name."""
        if self._refusals.start[token_of(name[-1])] is None:
            return ()
        matches = self._refusals.walk(letters_of(name).tokens, len(name) + 1)
        return matches[0][1] if matches and matches[0][0] == 1 else ()

    def gap(self, by: Compiled[clauses.Gather | clauses.Share], *, backward: bool) -> Automaton[None]:
        return self._single(by.clause.gap, backward=backward)

    def item_lengths(self, by: Compiled[clauses.Share], text: str) -> list[int]:
        """How much of the start of a text a clause's item can match, the least first."""
        item = self._single(by.clause.item, backward=False)
        return [reach - 1 for reach, _ in item.walk(letters_of(text).tokens, 1)][::-1]

    def _single(self, pattern: Pattern, *, backward: bool) -> Automaton[None]:
        if (id(pattern), backward) not in self._singles:
            self._singles[id(pattern), backward] = self.patterns.single(pattern, backward=backward)
        return self._singles[id(pattern), backward]

    def _set(self, members: Sequence[Compiled[Any]], *, backward: bool = False) -> ClauseSet[Any] | None:
        ordered = sorted(members, key=attrgetter("order"))
        return ClauseSet(ordered, self.patterns, backward=backward) if members else None

    def _needs_sentence(self, clause: clauses.Strip) -> bool:
        """Whether a clause tests whole tokens, or looks outwards from its end of the mention."""
        outwards = {"after" if side == "left" else "before" for side in clause.sides}
        looks_out = any(context.where in outwards for context in clause.contexts)
        named = self._sources.patterns
        parts = (part for pattern in clause.patterns() for part in syntax.written_out(pattern, named))
        return looks_out or any(
            isinstance(part, syntax.Tag | syntax.Filter) or part == _ANY for part in parts
        )

    @cached_property
    def equated(self) -> dict[str, tuple[str, Compiled[Clause], Location]]:
        """For each word of an `equate` or `overlook`: what stands for it, the clause and the word's place."""
        equated: dict[str, tuple[str, Compiled[Clause], Location]] = {}
        for by in self.members:
            if isinstance(by.clause, clauses.Equate | clauses.Overlook):
                for word, usual, at in self._equated_by(by.clause):
                    equated.setdefault(self.fold(word), (self.fold(usual), by, at))
        return equated

    def _equated_by(self, clause: Clause) -> Iterator[tuple[str, str, Location]]:
        if isinstance(clause, clauses.Overlook):
            yield from ((word.text, word.text, word.at) for word in self._words_of(clause.outside))
            yield from ((word.text, "", word.at) for word in self._words_of(clause.pattern))
        elif isinstance(clause.pattern, syntax.Ref) and (rows := self._sources.rows.get(clause.pattern.name)):
            yield from ((word.text, word.under, word.at) for word in rows)
        else:
            words = list(self._words_of(clause.pattern))
            yield from ((word.text, words[0].text, word.at) for word in words[1:])

    def _words_of(self, pattern: Pattern) -> Iterator[syntax.Word]:
        for part in syntax.walk(pattern):
            if isinstance(part, syntax.Word):
                yield part
            elif isinstance(part, syntax.Ref):
                yield from self._sources.lists[part.name]

    def wholes(self, by: Compiled[clauses.Reword], word: str) -> Iterator[tuple[int, str, Location]]:
        """The words above `word` in a clause's table, the nearest first, with the number of steps up."""
        assert isinstance(by.clause.pattern, syntax.Ref)
        table = self._table(by.clause.pattern.name)
        seen, level, steps = {word}, [word], 0
        while level:
            steps += 1
            above = {whole: at for part in level for whole, at in table.get(part, ()) if whole not in seen}
            yield from ((steps, whole, at) for whole, at in above.items())
            seen.update(above)
            level = list(above)

    def _table(self, name: str) -> dict[str, list[tuple[str, Location]]]:
        if name not in self._tables:
            table = self._tables[name] = {}
            for word in self._sources.rows.get(name, ()):
                table.setdefault(self.fold(word.text), []).append((self.fold(word.under), word.at))
        return self._tables[name]
