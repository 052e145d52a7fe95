"""The cues of modality rules as ConText rules, as far as ConText can say the same.

ConText does not compose cues. So each predicate cue is written twice: alone, and followed by a denial with
the value that it then has. medspaCy keeps the longer of two cues that overlap.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import prod
from typing import Any, TypeAlias

from medrules.dsl import syntax
from medrules.dsl.clauses import Barrier, Link, Obstacle, Scoped, Skip, When
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import Pattern
from medrules.exchange.exports.base import Export, entity_label
from medrules.exchange.spellings import narrow, wide
from medrules.messages import tr
from medrules.project.sources import Sources
from medrules.text.characters import SPACE
from medrules.text.tokens import Token, tokenize

Words: TypeAlias = tuple[str, ...]
TokenPattern: TypeAlias = dict[str, Any]

_CATEGORIES = {
    "negation": "NEGATED_EXISTENCE",
    "suspicion": "POSSIBLE_EXISTENCE",
    "general": "HYPOTHETICAL",
    "future": "HYPOTHETICAL",
    "family": "FAMILY",
    "other": "FAMILY",
    "past": "HISTORICAL",
}
_FORWARD = ("previous", "earlier")
_MAX_PHRASES = 2000
# With its optional parts left out, a cue that is still too large is lost, so it gets more room.
_MAX_LEAN_PHRASES = 8000
_MAX_LINKS = 5


def context_rules(export: Export) -> list[dict[str, Any]]:
    cues = _Cues(export.sources)
    labels = {entry.label for entry in export.entries}
    rules: dict[str, dict[str, Any]] = {}
    for rule, clause in cues.clauses:
        if isinstance(clause, Link):
            continue
        targets = [label for label in rule.targets if label in labels]
        if not targets:
            continue
        # A barrier or a false cue without its context would block true cues.
        needs_context = any(context.wanted or not isinstance(clause, When) for context in clause.contexts)
        written = [] if needs_context else list(cues.rules(clause))
        place = f"{clause.at.path}:{clause.at.line}"
        if not written:
            export.left_out.add(tr("modality clauses that ConText cannot express"), place)
        elif clause.contexts:
            export.left_out.add(tr("exceptions (`not before`, `not after`) to cues that were written"), place)
        for spelling in written:
            spelling |= {"allowed_types": list(map(entity_label, targets))}
            rules.setdefault(
                repr([spelling["pattern"], targets]), spelling | {"metadata": {"rule": rule.name}}
            )
    export.notes.append(
        tr("ConText gets the cues that are plain words; it will not match medrules' modality")
    )
    return _joined(_joined(_joined(list(rules.values()), 0), 1), 2)


def _joined(rules: list[dict[str, Any]], position: int) -> list[dict[str, Any]]:
    """Rules that differ only in the word at `position` become one, as each rule slows the matcher."""
    joined: dict[str, dict[str, Any]] = {}
    for rule in rules:
        pattern = list(rule["pattern"])
        token = pattern[position] if position < len(pattern) else {}
        if len(token) != 1:
            joined[repr(rule)] = rule
            continue
        ((attribute, words),) = token.items()
        pattern[position] = {attribute: {"IN": []}}
        first = joined.setdefault(
            repr(rule | {"literal": "", "pattern": pattern}), rule | {"pattern": pattern}
        )
        listed = first["pattern"][position][attribute]
        listed["IN"] = sorted({*listed["IN"], *words["IN"]})
    return list(joined.values())


class _Cues:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.clauses: list[tuple[Rule, Scoped]] = [
            (rule, clause) for rule in sources.rules for clause in rule.clauses if isinstance(clause, Scoped)
        ]
        clauses = [
            clause for _, clause in self.clauses if not any(context.wanted for context in clause.contexts)
        ]
        links = self._lemmas([clause for clause in clauses if isinstance(clause, Link)], whole=False)
        denials = self._lemmas(
            [clause for clause in clauses if _value(clause) == "negation" and _composes(clause)], whole=True
        )
        self._denials: list[list[TokenPattern]] = [
            [{attribute: {"IN": values}, "OP": f"{{0,{_MAX_LINKS}}}"}, {"LEMMA": {"IN": denials}}]
            for attribute, values in (("LEMMA", links), ("POS", ["ADP", "AUX", "SCONJ"]))
            if denials
        ]

    def rules(self, clause: Scoped) -> Iterator[dict[str, Any]]:
        scope = clause.scope
        if scope == "inside" or (
            isinstance(clause, Obstacle) and (clause.written_axis or scope != "predicate")
        ):
            return
        value = _value(clause)
        for words in self._phrases(clause.pattern):
            literal = "".join(words)
            tokens = [token for word in words for token in self._tokens(word)]
            if not tokens:
                continue
            if isinstance(clause, Barrier) or (
                value == "positive" and _composes(clause) and "LEMMA" in tokens[-1]
            ):
                yield _rule(literal, tokens, "TERMINATE", "TERMINATE")
            elif (
                isinstance(clause, Skip) or value in _CATEGORIES or (value == "positive" and len(tokens) > 2)
            ):
                yield _cue(literal, tokens, value, scope)
            if isinstance(clause, When) and _composes(clause):
                denied = clause.negated.text if clause.negated else value
                for denial in self._denials:
                    yield _cue(f"{literal} (denied)", [*tokens, *denial], denied, scope)

    def _lemmas(self, clauses: list[Scoped], *, whole: bool) -> list[str]:
        """The tokens of these clauses' words; with `whole`, only those that are a cue by themselves."""
        phrases = (words for clause in clauses for words in self._phrases(clause.pattern))
        split = ([token.surface for word in words for token in self._split(word)] for words in phrases)
        return sorted({surface for tokens in split if len(tokens) == 1 or not whole for surface in tokens})

    def _tokens(self, word: str) -> list[TokenPattern]:
        """Sudachi's short units, which spaCy uses, are close to those of UniDic."""
        return [
            {"LEMMA": {"IN": [token.surface]}}
            if token.base == token.surface
            else {"LOWER": {"IN": sorted({width(token.surface.lower()) for width in (narrow, wide)})}}
            for token in self._split(word)
        ]

    def _split(self, word: str) -> list[Token]:
        ((tokens, _),) = tokenize([self._sources.normaliser.characters(word)])
        return [token for token in tokens if token.surface.strip(SPACE)]

    def _phrases(self, pattern: Pattern, *, lean: bool = False) -> list[Words]:
        """The runs of plain words that match; other parts give none. `lean` leaves optional parts out."""
        inner = partial(self._phrases, lean=lean)
        match pattern:
            case syntax.Word():
                return [(pattern.text,)]
            case syntax.Ref() if pattern.name in self._sources.patterns:
                return inner(self._sources.patterns[pattern.name].pattern)
            case syntax.Ref():
                return [(word.text,) for word in self._sources.lists.get(pattern.name, [])]
            case syntax.Choice():
                return list(dict.fromkeys(words for item in pattern.items for words in inner(item)))
            case syntax.Repeat() if pattern.least == 0:
                return [(), *inner(pattern.item)] if pattern.most == 1 and not lean else [()]
            case syntax.Repeat() if pattern.least == 1:
                return inner(pattern.item)
            case syntax.Sequence():
                parts = [inner(item) for item in pattern.items]
                if prod(map(len, parts)) <= (_MAX_LEAN_PHRASES if lean else _MAX_PHRASES):
                    return [sum(choice, ()) for choice in product(*parts)]
                return [] if lean else self._phrases(pattern, lean=True)
        return []


def _value(clause: Scoped) -> str:
    return clause.value.text if isinstance(clause, When) else ""


def _composes(clause: Scoped) -> bool:
    return clause.scope == "predicate" and _value(clause) in ("positive", "negation", "suspicion")


def _cue(literal: str, tokens: list[TokenPattern], value: str, scope: str) -> dict[str, Any]:
    if value not in _CATEGORIES:
        return _rule(literal, tokens, "PSEUDO", "PSEUDO")
    rule = _rule(literal, tokens, _CATEGORIES[value], "FORWARD" if scope in _FORWARD else "BACKWARD")
    return rule | {"max_scope": 1} if scope in ("previous", "next") else rule


def _rule(literal: str, tokens: list[TokenPattern], category: str, direction: str) -> dict[str, Any]:
    return {"literal": literal, "category": category, "direction": direction, "pattern": tokens}
