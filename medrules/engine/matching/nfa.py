"""Patterns as a nondeterministic automaton whose edges read a character or a whole token."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Protocol, TypeAlias

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern
from medrules.text.characters import NARROW
from medrules.text.fold import Normaliser

# A node, or a word node with the characters that it has read so far.
Item: TypeAlias = int | tuple[int, str]
Items: TypeAlias = frozenset[Item]


class WordSet:
    """A sorted list serves as a trie, which is opened only where text leads."""

    __slots__ = ("_branches", "_words", "members")

    def __init__(self, words: Iterable[str], *, backward: bool) -> None:
        self.members = {word[::-1] if backward else word for word in words if word}
        self._words = sorted(self.members)
        self._branches: dict[str, frozenset[str]] = {}

    def branches(self, prefix: str) -> frozenset[str]:
        """The characters that can follow `prefix` in a word."""
        if prefix not in self._branches:
            low, high = bisect_right(self._words, prefix), bisect_left(self._words, prefix + "\U0010ffff")
            self._branches[prefix] = frozenset(word[len(prefix)] for word in self._words[low:high])
        return self._branches[prefix]


class Exits:
    """The ways out of a set of items, arranged so that most characters and tokens are refused at once."""

    __slots__ = ("classes", "letters", "tested", "tests", "words")

    def __init__(self) -> None:
        self.letters: set[str] = set()
        self.words: list[tuple[frozenset[str], WordSet, int, str]] = []
        # By the bit that stands for a character class, or for a test of a whole token.
        self.classes: dict[int, Items] = {}
        self.tests: dict[int, Items] = {}
        self.tested = 0


class CharSet(dict[str, bool]):
    """A regex's character class. Ranges are written for plain text, so both widths and cases are tried."""

    __slots__ = ("_negated", "_ranges", "_singles")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, chars: syntax.Chars, normaliser: Normaliser) -> None:
        self._singles = {normaliser.characters(low) for low, high in chars.ranges if low == high}
        self._ranges = [(low, high) for low, high in chars.ranges if low != high]
        self._ranges += [
            (normaliser.characters(low), normaliser.characters(high)) for low, high in self._ranges
        ]
        self._negated = chars.negated

    def __missing__(self, char: str) -> bool:
        found = char in self._singles
        if self._ranges and not found:
            narrow = char.translate(NARROW).lower()
            for low, high in self._ranges:
                if found := low <= char <= high or low <= narrow <= high:
                    break
        self[char] = found = found != self._negated
        return found


class Kinds(dict[str, int]):
    """For each character, the bits of the classes that hold it. Thousands of kanji are of one kind."""

    def __init__(self) -> None:
        self.bits: dict[CharSet, int] = {}

    def __missing__(self, char: str) -> int:
        kind = self[char] = sum([bit for chars, bit in self.bits.items() if chars[char]])
        return kind


class Names(Protocol):
    """What the names and words in a pattern stand for."""

    normaliser: Normaliser

    def resolve(self, name: str, *, backward: bool) -> Pattern | WordSet: ...

    def whole_token(self, pattern: Pattern) -> int:
        """The bit of the test that the pattern is."""

    def characters(self, chars: syntax.Chars) -> CharSet: ...


class Nfa:
    """Node n < len(patterns) accepts pattern n. A `backward` automaton reads from right to left."""

    def __init__(self, patterns: list[Pattern | WordSet], names: Names, *, backward: bool) -> None:
        self._names = names
        self._backward = backward
        self._accepting = len(patterns)
        self._edges: list[WordSet | CharSet | int | None] = [None] * len(patterns)
        self._next: list[list[int]] = [[] for _ in patterns]
        self._closures: dict[int, Items] = {}
        self.kinds = Kinds()
        starts = [self._build(pattern, number) for number, pattern in enumerate(patterns)]
        self.start = self._closure(self._node(None, *starts))

    def accepted(self, items: Items) -> frozenset[int]:
        return frozenset(item for item in items if isinstance(item, int) and item < self._accepting)

    def exits(self, items: Items) -> Exits:
        exits = Exits()
        for item in items:
            node, read = (item, "") if isinstance(item, int) else item
            edge = self._edges[node]
            if isinstance(edge, WordSet):
                exits.words.append((edge.branches(read), edge, node, read))
                exits.letters |= edge.branches(read)
            elif isinstance(edge, CharSet):
                bit = self.kinds.bits[edge]
                exits.classes[bit] = self._closure(self._next[node][0]).union(exits.classes.get(bit, ()))
            elif edge is not None:
                exits.tests[edge] = self._closure(self._next[node][0]).union(exits.tests.get(edge, ()))
                exits.tested |= edge
        return exits

    def after_character(self, exits: Exits, char: str, *, words_only: bool) -> Items:
        reached: set[Item] = set()
        if char in exits.letters:
            for letters, words, node, read in exits.words:
                if char in letters:
                    if read + char in words.members:
                        reached |= self._closure(self._next[node][0])
                    if words.branches(read + char):
                        reached.add((node, read + char))
        if exits.classes and not words_only:
            kind = self.kinds[char]
            reached.update(*[following for bit, following in exits.classes.items() if bit & kind])
        return frozenset(reached)

    def _closure(self, node: int) -> Items:
        if node not in self._closures:
            seen, pending = {node}, [node]
            while pending:
                if self._edges[current := pending.pop()] is None:
                    pending += set(self._next[current]) - seen
                    seen.update(self._next[current])
            self._closures[node] = frozenset(
                n for n in seen if n < self._accepting or self._edges[n] is not None
            )
        return self._closures[node]

    def _node(self, edge: WordSet | CharSet | int | None, *following: int) -> int:
        self._edges.append(edge)
        self._next.append(list(following))
        return len(self._edges) - 1

    def _build(self, pattern: Pattern | WordSet, then: int) -> int:
        """The node at which `pattern` starts, given the node that follows it."""
        match pattern:
            case WordSet():
                return self._node(pattern, then)
            case syntax.Word():
                return self._node(self._words([pattern]), then)
            case syntax.Ref():
                return self._build(self._names.resolve(pattern.name, backward=self._backward), then)
            case syntax.Regex():
                return self._build(pattern.tree, then)
            case syntax.Chars():
                chars = self._names.characters(pattern)
                self.kinds.bits.setdefault(chars, 1 << len(self.kinds.bits))
                return self._node(chars, then)
            case syntax.Sequence():
                for item in pattern.items if self._backward else reversed(pattern.items):
                    then = self._build(item, then)
                return then
            case syntax.Choice():
                words = [item for item in pattern.items if isinstance(item, syntax.Word)]
                starts = [
                    self._build(item, then) for item in pattern.items if not isinstance(item, syntax.Word)
                ]
                return self._node(None, *starts, *([self._node(self._words(words), then)] if words else []))
            case syntax.Repeat():
                return self._repeat(pattern, then)
            case _:
                return self._node(self._names.whole_token(pattern), then)

    def _words(self, words: list[syntax.Word]) -> WordSet:
        return WordSet((self._names.normaliser.key(word.text) for word in words), backward=self._backward)

    def _repeat(self, pattern: syntax.Repeat, then: int) -> int:
        start = then
        if pattern.most is None:
            start = self._node(None, then)
            self._next[start].append(self._build(pattern.item, start))
        else:
            for _ in range(pattern.most - pattern.least):
                start = self._node(None, self._build(pattern.item, start), then)
        for _ in range(pattern.least):
            start = self._build(pattern.item, start)
        return start
