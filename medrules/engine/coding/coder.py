"""The concept of a wording: the term itself, else what its parts compose, else the term that it misspells."""

from functools import cached_property
from typing import Any

from msgspec.structs import replace

from medrules.dsl.clauses import Keep
from medrules.engine.coding.composition import Analysed, Composer, Fit
from medrules.engine.coding.modifiers import Modifiers
from medrules.engine.coding.names import Names
from medrules.engine.coding.near import Speller
from medrules.engine.coding.parts import fate_of
from medrules.engine.coding.rules import ConceptRules
from medrules.engine.coding.wording import Derivation, Move, Wording, letters_of
from medrules.engine.compiled import Compiled
from medrules.engine.terms import Terms
from medrules.model.results import Alternative, ConceptMatch, Modifier
from medrules.project.sources import Sources

# Nobody writes a longer name, and the work on one grows with its length.
_LONGEST = 80
_MOST_REMEMBERED = 12_000
_LEAST_SIMILARITY = 0.3
_RESPELT = ("near", "composed")
_NOTHING = Derivation(None)


class Coder:
    """For the mentions of one label. It remembers wordings, in memory only."""

    def __init__(self, rules: ConceptRules, sources: Sources, terms: Terms) -> None:
        self.rules = rules
        self._sources = sources
        self._terms = terms
        self._remembered: dict[Wording, Derivation] = {}
        # The terms that are their own concept whenever they stand alone, as most mentions do.
        self.settled: dict[str, ConceptMatch] = {}
        self._suffixes: dict[str, Modifier] = {}
        self._misspelt: dict[str, bool] = {}

    @cached_property
    def names(self) -> Names:
        usual = {word: other for word, (other, _, _) in self.rules.equated.items()}
        return Names(self._sources, self._terms, self.rules.label, usual)

    @cached_property
    def _composer(self) -> Composer:
        return Composer(self.rules, self.names, self._terms)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.rules, self.names, self._terms)

    @cached_property
    def _modifiers(self) -> Modifiers:
        return Modifiers(self._sources, self.names.equivalents.plain)

    def suffix(self, word: str) -> Modifier:
        if word not in self._suffixes:
            self._suffixes[word] = Modifier(word, self._modifiers.codes(self.rules.fold(word), trailing=True))
        return self._suffixes[word]

    def alternatives(self, text: str, limit: int) -> list[Alternative]:
        from medrules.lexicon.nearest import nearest  # Slow to import, and extraction never needs it.

        found: dict[str, Alternative] = {}
        # Several terms may be of one concept, or of another label.
        for near in nearest(text, self._terms.keys(), limit * 8, _LEAST_SIMILARITY):
            if concept := self._terms.concept(near.surface, self.rules.label, "exact"):
                named = concept.id, concept.name, concept.codes
                found.setdefault(concept.id, Alternative(*named, near.surface, near.similarity))
        return list(found.values())[:limit]

    def is_misspelling(self, text: str) -> bool:
        """Whether all of a folded text is a term in another spelling, or a slip away from one."""
        if (known := self._misspelt.get(text)) is None:
            if len(self._misspelt) >= _MOST_REMEMBERED:
                self._misspelt.clear()
            worth_reading = text not in self._terms and self._speller.may_be_slip(text)
            concept = self.derive(Wording(text, 0, len(text))).concept if worth_reading else None
            known = self._misspelt[text] = bool(
                concept and concept.match in _RESPELT and not concept.modifiers
            )
        return known

    def derive(self, wording: Wording, switched_off: frozenset[Compiled[Any]] = frozenset()) -> Derivation:
        if switched_off or (known := self._remembered.get(wording)) is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
                self._composer.options.forget()
            known = self._derive(wording, switched_off)
            rules = tuple({move.by.name: None for move in known.moves if move.by})
            known = replace(known, rules=rules) if rules else known
            if not (switched_off or (wording.text in self.settled and not wording.start)):
                self._remembered[wording] = known
        return known

    def _derive(self, wording: Wording, switched_off: frozenset[Compiled[Any]]) -> Derivation:
        text = wording.text
        concept = self._terms.concept(text, self.rules.label, "exact")
        if not self.rules.members or not 0 < len(text) <= _LONGEST:
            return self._exact(text) if concept else _NOTHING
        composer = self._composer
        is_alone = wording.end - wording.start == len(text)
        if concept and is_alone and not (composer.refusals(text) or composer.recoding(text)):
            self.settled[text] = concept
            return self._exact(text)
        moves: list[Move] = []
        analysed, fit = composer.compose(wording, letters_of(text, switched_off), moves)
        if not analysed:
            return Derivation(None, tuple(moves))
        if not concept and (near := self._near(analysed, fit)):
            return near
        if not fit:
            fates = (
                (slot.part, fate_of(slot.part, "left")) for slot in [*analysed.leading, analysed.head[-1]]
            )
            moves += [
                Move("keep", part.start, part.end, by) for part, by in fates if by and type(by.clause) is Keep
            ]
            return Derivation(None, tuple(moves))
        if concept and fit.key != text and (by := composer.recoding(text)):
            moves.insert(0, Move("recode", 0, len(text), by))
        return self._composed(analysed, fit, moves)

    def _exact(self, key: str) -> Derivation:
        found = Move("concept", 0, len(key), None, "exact", self._terms.location(key))
        return Derivation(self._terms.concept(key, self.rules.label, "exact"), (found,))

    def _composed(self, analysed: Analysed, fit: Fit, refused: list[Move]) -> Derivation:
        wording = analysed.cutter.wording
        moves, uncovered, used, kinds = list(refused), [], [], set()
        for slot, option in zip(fit.slots, fit.chosen, strict=True):
            part = slot.part
            is_gathered = part.end <= wording.start or part.start >= wording.end
            if option.plain:
                used.append(part)
            if option.by or option.kind == "read":
                moves.append(Move(option.kind, part.start, part.end, option.by, option.words, option.at))
            if option.kind not in ("", "read", "implied") and (part.start, part.end) not in uncovered:
                uncovered.append((part.start, part.end))
            kinds.add(("gathered" if option.plain else "") if is_gathered else option.kind)
        start, end = used[0].start, used[-1].end
        if "gathered" in kinds:
            match = "composed"
        elif kinds & {"omit", "widen"}:
            match = "broader"
        elif "strip" in kinds:
            match = "core"
        else:
            match = "exact" if fit.key == wording.text[wording.start : wording.end] else "composed"
        moves += self._equations("".join(option.words for option in fit.chosen), fit.key, start, end)
        moves.append(Move("concept", start, end, None, match, self._terms.location(fit.key)))
        return self._derivation(analysed, fit.key, match, moves, uncovered)

    def _equations(self, written: str, key: str, start: int, end: int) -> list[Move]:
        """The `equate` and `overlook` clauses without which the words would not make the term."""
        if written == key:
            return []
        ours, theirs = (
            [word for _, word in self.names.equivalents.words_in(text)] for text in (written, key)
        )
        moves = []
        for word in dict.fromkeys(ours + theirs):
            if ours.count(word) != theirs.count(word) and word in self.rules.equated:
                usual, by, at = self.rules.equated[word]
                detail = f"{word}={usual}" if usual else word
                moves.append(
                    Move(
                        by.clause.keyword,
                        start,
                        end,
                        by,
                        detail,
                        at if at.path != by.clause.at.path else None,
                    )
                )
        return moves

    def _near(self, analysed: Analysed, fit: Fit | None) -> Derivation | None:
        """Only a wording with an unknown word that no term accounts for can be a misspelling."""
        if not self.rules.respell:
            return None
        leading = analysed.leading
        doubtful = leading if analysed.term else leading + analysed.head
        if fit:
            doubtful = [slot for slot, option in zip(leading, fit.chosen, strict=False) if not option.plain]
        unknown = {
            at
            for slot in doubtful
            if not slot.part.clauses and slot.options[0].plain
            for at in range(slot.part.start, slot.part.end)
        }
        if not unknown:
            return None
        cutter, end = analysed.cutter, analysed.head[-1].part.end
        aside = []
        for slot in [*leading, analysed.head[0]]:
            start = slot.part.start
            if start >= cutter.wording.start and (
                found := self._speller.correct(cutter.letters, start, end, unknown)
            ):
                key, by = found
                if self._composer.refusal(key, cutter.letters, start, end):
                    return None
                aside += [slot for slot in analysed.trailing if slot.options[0].plain]
                moves = [
                    Move(slot.options[-1].kind, slot.part.start, slot.part.end, slot.options[-1].by)
                    for slot in aside
                    if slot.options[-1].by
                ]
                moves += [
                    Move("respell", start, end, by, key),
                    Move("concept", start, end, None, "near", self._terms.location(key)),
                ]
                places = [(slot.part.start, slot.part.end) for slot in aside]
                return self._derivation(analysed, key, "near", moves, places)
            if slot.options[-1].words or start in unknown:
                break
            aside.append(slot)
        return None

    def _derivation(
        self, analysed: Analysed, key: str, match: str, moves: list[Move], uncovered: list[tuple[int, int]]
    ) -> Derivation:
        concept: ConceptMatch | None = self._terms.concept(key, self.rules.label, match)
        assert concept
        text, head = analysed.cutter.wording.text, analysed.head[-1].part.end
        # In 肺に肺炎, the name has the site already.
        uncovered = [(start, end) for start, end in uncovered if text[start:end] not in key]
        if not uncovered:
            return Derivation(concept, tuple(moves))
        modifiers, places = zip(*self._modifiers.of(text, uncovered, head), strict=True)
        return Derivation(replace(concept, modifiers=modifiers), tuple(moves), places)
