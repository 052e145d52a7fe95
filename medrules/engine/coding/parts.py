"""Cutting a wording into parts, and what the rules let each part become."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from msgspec import Struct

from medrules.dsl import clauses
from medrules.dsl.clauses import Clause, Side
from medrules.engine.coding.rules import ConceptRules
from medrules.engine.coding.wording import Letters, Wording
from medrules.engine.compiled import Compiled
from medrules.engine.terms import Terms
from medrules.model.diagnostics import Location
from medrules.text.equivalents import Equivalents, fingerprint

# What it costs to change a part, and for each of its characters. The cheapest way to a term wins.
COSTS: Final = {"read": (1, 0), "strip": (2, 1), "widen": (10, 0), "omit": (20, 2)}
_COST_OF_A_STEP_UP = 2


class Part(Struct, frozen=True, gc=False):
    """`text[start:end]` of a wording, with the clauses that match just that."""

    start: int
    end: int
    text: str
    clauses: tuple[Compiled[Any], ...] = ()


class Option(Struct, frozen=True, gc=False):
    """What a part may become: `words` with these `plain` forms, or none. `kind` is empty if it stays."""

    kind: str
    words: str
    plain: tuple[str, ...]
    fingerprint: int
    cost: int
    by: Compiled[Clause] | None = None
    at: Location | None = None


class Cutter:
    """Cuts one wording from right to left, since a name ends in its head. The longest known word wins."""

    def __init__(self, wording: Wording, letters: Letters, rules: ConceptRules) -> None:
        self.wording = wording
        self.letters = letters
        self.uncuttable = rules.edges.inside_words(wording.text) - {wording.start, wording.end}
        self._rules = rules

    def cut(self, start: int, end: int) -> list[Part]:
        """What lies between two known words is one unknown part."""
        text, parts = self.wording.text, []
        unknown_end = end
        while end > start:
            if part := self.word_before(end, start):
                if end < unknown_end:
                    parts.append(Part(end, unknown_end, text[end:unknown_end]))
                parts.append(part)
                end = unknown_end = part.start
            else:
                end -= 1
        if start < unknown_end:
            parts.append(Part(start, unknown_end, text[start:unknown_end]))
        parts.reverse()
        for at in range(len(parts) - 1):
            if self._is_stray(parts[at]) and len(parts[at + 1].text) > 2:
                parts[at : at + 2] = self._recut(parts[at], parts[at + 1])
        at = 0
        while at < len(parts) - 2:
            pair = parts[at : at + 2]
            # The 脳 of 樟脳 is no site.
            if any(map(self._is_stray, pair)) and any(map(_is_lone_site, pair)):
                parts[at : at + 2] = [Part(pair[0].start, pair[1].end, pair[0].text + pair[1].text)]
            at += 1
        return parts

    def _is_stray(self, part: Part) -> bool:
        return len(part.text) == 1 and not part.clauses and part.text not in self._rules.equated

    def _recut(self, stray: Part, word: Part) -> list[Part]:
        """From 巨 and 大動脈 to 巨大 and 動脈, where a word took a character that another needs."""
        first = self.word_before(word.start + 1, stray.start)
        second = first and first.start == stray.start and self.word_before(word.end, first.end)
        return [first, second] if first and second and second.start == first.end else [stray, word]

    def word_before(self, end: int, least: int) -> Part | None:
        """The longest known word that ends at `end` and starts no earlier than `least`."""
        if end in self.uncuttable:
            return None
        letters, stripped = self.letters, self.wording.stripped
        if not stripped and self._rules.words.start[letters.tokens[end]] is None:
            return None
        matches = self._rules.words.walk(letters.tokens, end + 1)
        if stripped:
            matches += [(start + 1, (by,)) for start, stop, by in stripped if stop == end]
            matches.sort(key=lambda match: match[0])
        for position, members in matches:
            start = position - 1
            if start >= least and start not in self.uncuttable:
                allowed = [
                    by
                    for by in members
                    if (start, end, by) in stripped or by.allows(letters, position, end + 1)
                ]
                if allowed:
                    return Part(start, end, letters.text[start:end], tuple(allowed))
        return None


def fate_of(part: Part, side: Side) -> Compiled[Any] | None:
    """The first `keep`, `strip` or `omit` for a part on this side of the head."""
    for by in part.clauses:
        clause = by.clause
        if type(clause) is clauses.Keep or (
            isinstance(clause, clauses.Sided) and clause.side in (side, None)
        ):
            return by
    return None


def _is_lone_site(part: Part) -> bool:
    fate = fate_of(part, "left") if len(part.text) == 1 else None
    return fate is not None and type(fate.clause) is clauses.Omit


class Options:
    """Gives the options of parts. The first is always to stay."""

    def __init__(self, rules: ConceptRules, equivalents: Equivalents, terms: Terms) -> None:
        self._rules = rules
        self._plain = equivalents.plain
        self._terms = terms
        self._known: dict[tuple[object, ...], list[Option]] = {}

    def __len__(self) -> int:
        return len(self._known)

    def forget(self) -> None:
        self._known.clear()

    def __call__(self, part: Part, fate: Compiled[Any] | None) -> list[Option]:
        key = part.text, part.clauses, fate
        if key not in self._known:
            self._known[key] = list(self._options(part, fate))
        return self._known[key]

    def _options(self, part: Part, fate: Compiled[Any] | None) -> Iterator[Option]:
        stays = self._option("", [part.text], 0)
        yield stays
        if not stays.plain:
            return
        if not part.clauses and (concept := self._terms.concept(part.text, self._rules.label, "exact")):
            yield self._option("read", [self._rules.fold(concept.name)], COSTS["read"][0])
        for by in part.clauses:
            if isinstance(by.clause, clauses.Reword):
                yield from self._reworded(part, by)
        if fate and type(fate.clause) is not clauses.Keep:
            fixed, each = COSTS[fate.clause.keyword]
            yield Option(fate.clause.keyword, "", (), 0, fixed + each * len(part.text), fate)

    def _reworded(self, part: Part, by: Compiled[clauses.Reword]) -> Iterator[Option]:
        kind = by.clause.keyword
        cost = COSTS[kind][0]
        if by.clause.words:
            yield self._option(kind, [self._rules.fold(word.text) for word in by.clause.words], cost, by)
        else:
            for steps, whole, at in self._rules.wholes(by, part.text):
                yield self._option(kind, [whole], cost + steps * _COST_OF_A_STEP_UP, by, at)

    def _option(
        self,
        kind: str,
        words: Sequence[str],
        cost: int,
        by: Compiled[Clause] | None = None,
        at: Location | None = None,
    ) -> Option:
        plain = tuple(filter(None, map(self._plain, words)))
        return Option(kind, "".join(words), plain, sum(map(fingerprint, plain)), cost, by, at)
