"""What a pattern spells out: its alternatives, and the strings that its words make."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern, Word
from medrules.model.diagnostics import Location
from medrules.project.sources import Sources

# Past this many combinations, a sequence keeps each of its words only with the shortest of the others.
_COMBINATIONS = 400
_NOWHERE = Location("")


class Spelling(NamedTuple):
    """`at` is the place of the longest word in it, and `weight` that word's length.

    What a regex spells is `exact`: it does not match in other inflections.
    """

    text: str
    at: Location
    weight: int
    exact: bool = False


class Spellings(dict[str, Spelling]):
    """By folded text. `complete` says that the pattern matches nothing else, inflections aside."""

    complete = True


class Speller:
    def __init__(self, sources: Sources) -> None:
        self.key = sources.normaliser.key
        self._sources = sources
        self._labels = sources.project.config.labels
        # Keeping each pattern keeps its id from being used again.
        self._spelt: dict[object, tuple[Pattern, Spellings]] = {}

    def resolved(self, pattern: Pattern) -> Pattern:
        while isinstance(pattern, syntax.Ref) and pattern.name in self._sources.patterns:
            pattern = self._sources.patterns[pattern.name].pattern
        return pattern

    def alternatives(self, pattern: Pattern, line: Location = _NOWHERE) -> Iterator[tuple[Pattern, Location]]:
        """The pattern cut at its outermost choices and lists, each part with its place, or else `line`.

        A reference that is left stands for the terms of a label.
        """
        pattern = self.resolved(pattern)
        if isinstance(pattern, syntax.Choice):
            for item in pattern.items:
                yield from self.alternatives(item, line)
        elif isinstance(pattern, syntax.Ref):
            yield from ((word, word.at) for word in self._sources.lists.get(pattern.name, ()))
            if pattern.name in self._labels:
                yield pattern, pattern.at
        else:
            yield pattern, first_place(pattern) or line

    def spellings(self, pattern: Pattern) -> Spellings:
        """Only what words make counts: a class of characters or a part of speech spells nothing."""
        name = pattern.name if isinstance(pattern, syntax.Ref) else id(pattern)
        if name not in self._spelt:
            self._spelt[name] = pattern, self._spell(self.resolved(pattern))
        return self._spelt[name][1]

    def _spell(self, pattern: Pattern) -> Spellings:
        match pattern:
            case Word():
                return self._words([pattern])
            case syntax.Ref():
                words = self._words(self._sources.lists.get(pattern.name, ()))
                words.complete = pattern.name not in self._labels
                return words
            case syntax.Regex():
                inner = self._spell(pattern.tree)
                placed = Spellings(
                    {
                        key: Spelling(spelling.text, pattern.at, len(key), True)
                        for key, spelling in inner.items()
                    }
                )
                placed.complete = inner.complete
                return placed
            case syntax.Chars(ranges, False) if all(low == high for low, high in ranges):
                return self._words(Word(low, _NOWHERE) for low, _ in ranges)
            case syntax.Choice():
                return _union(map(self.spellings, pattern.items))
            case syntax.Sequence():
                return _product(map(self.spellings, pattern.items))
            case syntax.Repeat(item, least, most):
                counts = range(least, least + 1 + (most != least))
                result = _union(_product([self.spellings(item)] * count) for count in counts)
                result.complete &= most in counts
                return result
        nothing = Spellings()
        nothing.complete = False
        return nothing

    def _words(self, words: Iterable[Word]) -> Spellings:
        found = Spellings()
        for word in words:
            if key := self.key(word.text):
                found.setdefault(key, Spelling(word.text, word.at, len(key)))
        return found


def first_place(pattern: Pattern) -> Location | None:
    for part in syntax.walk(pattern):
        if isinstance(part, Word | syntax.Ref | syntax.Regex):
            return part.at
        if isinstance(part, syntax.Tag):
            return part.values[0].at
    return None


def _union(parts: Iterable[Spellings]) -> Spellings:
    result = Spellings()
    for part in parts:
        result.complete &= part.complete
        result.update({key: spelling for key, spelling in part.items() if key not in result})
    return result


def _product(parts: Iterable[Spellings]) -> Spellings:
    result = Spellings({"": Spelling("", _NOWHERE, 0)})
    for part in parts:
        lefts, rights = (sorted(side.items(), key=lambda pair: len(pair[0])) for side in (result, part))
        complete = result.complete and part.complete
        if len(lefts) * len(rights) > _COMBINATIONS:
            complete = False
            few = max(_COMBINATIONS // 2 // max(len(lefts), len(rights)), 1)
            pairs = [(left, right) for left in lefts for right in rights[:few]]
            pairs += [(left, right) for left in lefts[:few] for right in rights[few:]]
        else:
            pairs = [(left, right) for left in lefts for right in rights]
        result = Spellings()
        result.complete = complete
        for (left_key, left), (right_key, right) in pairs:
            main = right if right.weight > left.weight else left
            joined = Spelling(left.text + right.text, main.at, main.weight, left.exact or right.exact)
            result.setdefault(left_key + right_key, joined)
    return result
