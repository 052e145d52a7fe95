"""Finding the most specific term that the parts of a wording justify.

A wording is read as leading parts, a head and trailing parts. Every part has options, and a term fits a
choice of options if it is made of just those words, in any order. The cheapest that no rule refuses wins.
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from operator import attrgetter
from typing import Any

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from medrules.dsl import clauses
from medrules.dsl.clauses import Side
from medrules.engine.coding.names import Names
from medrules.engine.coding.parts import COSTS, Cutter, Option, Options, Part, fate_of
from medrules.engine.coding.rules import ConceptRules
from medrules.engine.coding.wording import Letters, Move, Wording, letters_of
from medrules.engine.compiled import Compiled
from medrules.engine.terms import Terms

_MOST_CHOICES = 4096
# What a term with no code costs, which is more than any way to a term with one.
_UNCODED = 1000
# A gathered word need not be of use.
_UNUSED = Option("unused", "", (), 0, COSTS["omit"][0])
_IMPLIED = Option("implied", "", (), 0, COSTS["read"][0])


class Slot(Struct, gc=False):
    part: Part
    options: list[Option]


class Analysed(Struct, gc=False):
    """A wording's parts. `term` is the head, or empty where that is only the last part."""

    cutter: Cutter
    leading: list[Slot]
    head: list[Slot]
    trailing: list[Slot]
    term: str


class Fit(Struct, gc=False):
    """The term `key` is made of the `chosen` option of each slot."""

    cost: int
    key: str
    slots: list[Slot]
    chosen: tuple[Option, ...]


class Composer:
    def __init__(self, rules: ConceptRules, names: Names, terms: Terms) -> None:
        self.options = Options(rules, names.equivalents, terms)
        self._rules = rules
        self._names = names
        self._terms = terms
        self._refusals: dict[str, tuple[Compiled[clauses.Refuse], ...]] = {}

    def compose(
        self, wording: Wording, letters: Letters, refused: list[Move]
    ) -> tuple[Analysed | None, Fit | None]:
        """Adds to `refused` each better term that a rule turned down."""
        best: tuple[Analysed, Fit] | None = None
        first = None
        may_omit = True
        for analysed in self._analyses(Cutter(wording, letters, self._rules)):
            first = first or analysed
            fit = self._best_fit(analysed, refused, may_omit=may_omit)
            if fit and (not best or fit.cost < best[1].cost):
                best = analysed, fit
            if best and (best[1].cost < _UNCODED or self._stands(best[1], wording)):
                break
            # A shorter head is tried next, but not by leaving out what made the longer one a term.
            may_omit &= not analysed.term or bool(self.recoding(analysed.term))
        return best or (first, None)

    def _stands(self, fit: Fit, wording: Wording) -> bool:
        """A mention that is a term with no code keeps its concept, unless a rule lets it give way."""
        return fit.key == wording.text[wording.start : wording.end] and not self.recoding(fit.key)

    def recoding(self, key: str) -> Compiled[clauses.Recode] | None:
        """The clause by which a term that has no code gives way to one that has."""
        concept = self._rules.recodes and self._terms.concept(key, self._rules.label, "exact")
        if not concept or concept.codes:
            return None
        return self._rules.recodes.get(self._terms.winner(key).lexicon.source.get("name", ""))

    def _analyses(self, cutter: Cutter) -> Iterator[Analysed]:
        """The head is a term at the end, the longest first, or else the last part."""
        trailing = self._trailing(cutter)
        parts = cutter.cut(0, trailing[0].start if trailing else cutter.wording.end)
        while True:
            for taken in range(len(trailing), -1, -1):
                body = parts + trailing[:taken]
                for start, term in self._head_terms(cutter, parts, body[-1].end):
                    yield self._analysed(cutter, body, start, trailing[taken:], term)
            # A site is no head, though 脊髄 and 脊髄症 differ only in a word that does not count.
            last = next((part for part in reversed(parts) if self.options(part, None)[0].plain), parts[-1])
            fate = fate_of(last, "left")
            if not fate or type(fate.clause) is clauses.Keep or last is not parts[-1]:
                yield self._analysed(cutter, parts, last.start, trailing, "")
            if not trailing or trailing[0].start >= cutter.wording.end:
                return
            # As in 盲腸穿孔, what looked like an ending may be the head.
            parts, trailing = [*parts, trailing[0]], trailing[1:]

    def _analysed(
        self, cutter: Cutter, parts: list[Part], start: int, trailing: list[Part], term: str
    ) -> Analysed:
        if not any(part.start == start for part in parts):
            parts = cutter.cut(0, start) + cutter.cut(start, parts[-1].end)
        leading = [self._slot(cutter, part, "left") for part in parts if part.start < start]
        others = [self._slot(cutter, part, "right") for part in trailing]
        text = cutter.wording.text[start : parts[-1].end]
        is_coded = bool(term) and not self.recoding(term)
        head = self._head([part for part in parts if part.start >= start], text, is_coded=is_coded)
        # In 大腸癌（S状結腸）, the narrower word may stand for the wider.
        wholes = {
            option.plain for slot in leading + others for option in slot.options if option.kind == "widen"
        }
        for slot in head:
            if slot.options[0].plain in wholes:
                slot.options = [*slot.options, _IMPLIED]
        return Analysed(cutter, leading, head, others, term)

    def _head(self, parts: list[Part], text: str, *, is_coded: bool) -> list[Slot]:
        """No part of the head is set aside. A coded term keeps its site: 股関節 is not just any 関節."""
        head = [Slot(part, self.options(part, None)) for part in parts]
        if len(parts) == 1:
            return head
        whole = Part(parts[0].start, parts[-1].end, text)
        as_one = self.options(whole, None)[:1]
        # A cut may run through a word that has an equivalent.
        if as_one[0].fingerprint != sum([slot.options[0].fingerprint for slot in head]):
            return [Slot(whole, as_one)]
        for slot in head[:-1] if is_coded else ():
            slot.options = slot.options[:1]
        return head

    def _trailing(self, cutter: Cutter) -> list[Part]:
        """What was gathered on the right, and before it the words that a rule may set aside there."""
        wording = cutter.wording
        parts, end = cutter.cut(wording.end, len(wording.text)), wording.end
        while part := cutter.word_before(end, wording.start):
            fate = fate_of(part, "right")
            if not fate or type(fate.clause) is clauses.Keep or part.start == wording.start:
                break
            parts.insert(0, part)
            end = part.start
        return parts

    def _head_terms(self, cutter: Cutter, parts: list[Part], end: int) -> Iterator[tuple[int, str]]:
        """The terms that start within `parts` and end at `end`, unless they take half of a known word."""
        text = cutter.wording.text
        for start in [start for start in range(parts[-1].end) if text[start:end] in self._terms]:
            if start in cutter.uncuttable or not self._terms.concept(
                text[start:end], self._rules.label, "exact"
            ):
                continue
            crossed = next(part for part in parts if start < part.end)
            if crossed.start < start and crossed.clauses and not _is_stripped(crossed):
                rest = cutter.word_before(start, 0)
                if not (
                    rest
                    and rest.start <= crossed.start
                    and (rest.start < crossed.start or _is_stripped(rest))
                ):
                    continue
            yield start, text[start:end]

    def _slot(self, cutter: Cutter, part: Part, side: Side) -> Slot:
        fate = fate_of(part, side)
        if fate is None:
            place = cutter.letters, part.start + 1, part.end + 1
            fate = next((by for by in self._rules.omit_unknown if by.allows(*place)), None)
        options = self.options(part, fate)
        is_gathered = part.end <= cutter.wording.start or part.start >= cutter.wording.end
        return Slot(part, [*options, _UNUSED] if is_gathered and options[-1].words else options)

    def _best_fit(self, analysed: Analysed, refused: list[Move], *, may_omit: bool) -> Fit | None:
        leading = analysed.leading
        if not may_omit:
            leading = [
                Slot(slot.part, [each for each in slot.options if each.kind != "omit"]) for slot in leading
            ]
        fits = [
            fit
            for cost, head in self._heads(analysed)
            for fit in self._fits([*leading, *head, *analysed.trailing], cost)
        ]
        for fit in sorted(fits, key=attrgetter("cost")):
            if not self.refusals(fit.key):
                return fit
            used = [slot.part for slot, option in zip(fit.slots, fit.chosen, strict=True) if option.plain]
            if not (refusal := self.refusal(fit.key, analysed.cutter.letters, used[0].start, used[-1].end)):
                return fit
            if refusal not in refused:
                refused.append(refusal)
        return None

    def _heads(self, analysed: Analysed) -> Iterator[tuple[int, list[Slot]]]:
        """The head as written and, for a variant such as an abbreviation, as its concept's name."""
        yield 0, analysed.head
        start, end = analysed.head[0].part.start, analysed.head[-1].part.end
        written = analysed.cutter.wording.text[start:end]
        concept = self._terms.concept(written, self._rules.label, "exact")
        if concept and (name := self._rules.fold(concept.name)) != written:
            parts = Cutter(Wording(name, 0, len(name)), letters_of(name), self._rules).cut(0, len(name))
            whole = Part(start, end, written)
            head = self._head(parts, name, is_coded=bool(concept.codes))
            yield COSTS["read"][0], [Slot(whole, slot.options) for slot in head]

    def _fits(self, slots: list[Slot], cost: int) -> Iterator[Fit]:
        options = [slot.options for slot in slots]
        # In a very long wording, the parts furthest from the head lose their choice.
        for at in range(len(options)):
            if prod(map(len, options)) <= _MOST_CHOICES:
                break
            options[at] = [options[at][0 if options[at][-1].words else -1]]
        index = self._names.by_fingerprint
        totals = [0]
        for each in options:
            totals = [total + option.fingerprint for total in totals for option in each]
        if index.keys().isdisjoint(totals):
            return
        for chosen, total in zip(product(*options), totals, strict=True):
            for key in self._made_of(index[total], chosen) if total and total in index else ():
                if concept := self._terms.concept(key, self._rules.label, "exact"):
                    whole = cost + sum([option.cost for option in chosen]) + _UNCODED * (not concept.codes)
                    yield Fit(whole, key, slots, chosen)

    def _made_of(self, keys: tuple[str, ...], chosen: tuple[Option, ...]) -> Iterator[str]:
        """The terms that hold every chosen word, first the one that is spelt most like them."""
        written = "".join([option.words for option in chosen])
        for key in sorted(keys, key=lambda key: Levenshtein.distance(key, written)) if keys[1:] else keys:
            if key == written or self._holds(key, written, chosen):
                yield key

    def _holds(self, key: str, written: str, chosen: tuple[Option, ...]) -> bool:
        plain = self._names.equivalents.plain
        whole = plain(key)
        # A word that does not count must not be what makes the term: 炎症 from 炎, 性機能低下 from 機能低下.
        if len(whole) == 1 or (key[0] not in written and not plain(key[0])):
            return False
        return all(word in whole for option in chosen for word in option.plain)

    def refusals(self, key: str) -> tuple[Compiled[clauses.Refuse], ...]:
        """The `refuse` clauses that match a term or the name of its concept."""
        if key not in self._refusals:
            concept = self._terms.concept(key, self._rules.label, "exact")
            name = self._rules.fold(concept.name) if concept and concept.name != key else key
            refusing = self._rules.refusing
            self._refusals[key] = refusing(key) if name == key else refusing(key) + refusing(name)
        return self._refusals[key]

    def refusal(self, key: str, letters: Letters, start: int, end: int) -> Move | None:
        for by in self.refusals(key):
            if by.allows(letters, start + 1, end + 1):
                return Move("refuse", start, end, by, self._terms.winner(key).concept.name)
        return None


def _is_stripped(part: Part) -> bool:
    fate: Compiled[Any] | None = fate_of(part, "left")
    return fate is not None and type(fate.clause) is clauses.Strip
