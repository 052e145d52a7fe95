"""Patterns as a nondeterministic automaton whose edges read a character or a whole token."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Protocol, TypeAlias

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern
from medrules.text.characters import NARROW
from medrules.text.fold import Normaliser

Nodes: TypeAlias = frozenset[int]
# Word nodes that are part of the way through a word, each with the characters that it has read.
Begun: TypeAlias = tuple[tuple[int, str], ...]


class WordSet:
    """A sorted list serves as a trie, which is opened only where text leads."""

    __slots__ = ("_branches", "_words", "firsts", "members")

    def __init__(self, words: Iterable[str], *, backward: bool) -> None:
        self.members = {word[::-1] if backward else word for word in words if word}
        self._words = sorted(self.members)
        self._branches: dict[str, str] = {}
        self.firsts = self.branches("")

    def branches(self, prefix: str) -> str:
        """The characters that can follow `prefix` in a word."""
        if (letters := self._branches.get(prefix)) is None:
            low, high = bisect_right(self._words, prefix), bisect_left(self._words, prefix + "\U0010ffff")
            letters = self._branches[prefix] = "".join({word[len(prefix)] for word in self._words[low:high]})
        return letters


class Exits:
    """The ways out of a set of nodes, arranged so that most characters and tokens are refused at once."""

    __slots__ = ("accepted", "classes", "letters", "nodes", "tested", "tests", "words")

    def __init__(self, nodes: tuple[int, ...]) -> None:
        self.nodes = nodes
        self.accepted: list[int] = []
        # The word nodes, and the characters with which their words start.
        self.words: list[int] = []
        self.letters = ""
        # By the bit that stands for a character class, or for a test of a whole token.
        self.classes: dict[int, Nodes] = {}
        self.tests: dict[int, Nodes] = {}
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


def _add(ways: dict[int, Nodes], bit: int, nodes: Nodes) -> None:
    ways[bit] = ways[bit] | nodes if bit in ways else nodes


class Nfa:
    """Node n < len(patterns) accepts pattern n. A `backward` automaton reads from right to left."""

    def __init__(self, patterns: list[Pattern | WordSet], names: Names, *, backward: bool) -> None:
        self._names = names
        self._backward = backward
        self._accepting = len(patterns)
        self._edges: list[WordSet | CharSet | int | None] = [None] * len(patterns)
        self._next: list[list[int]] = [[] for _ in patterns]
        self._closures: dict[int, Nodes] = {}
        self._word_sets: dict[int, WordSet] = {}
        self.kinds = Kinds()
        starts = [self._build(pattern, number) for number, pattern in enumerate(patterns)]
        self.start = tuple(sorted(self._closure(self._node(None, *starts))))

    def exits(self, nodes: tuple[int, ...]) -> Exits:
        exits = Exits(nodes)
        for node in nodes:
            edge = self._edges[node]
            if edge is None:
                exits.accepted.append(node)
            elif isinstance(edge, WordSet):
                exits.words.append(node)
            elif isinstance(edge, CharSet):
                bit = self.kinds.bits[edge]
                _add(exits.classes, bit, self._following(node))
            else:
                _add(exits.tests, edge, self._following(node))
                exits.tested |= edge
        word_sets = {self._word_sets[node] for node in exits.words}
        exits.letters = "".join([words.firsts for words in word_sets])
        return exits

    def letters(self, begun: Begun) -> str:
        """The characters with which the begun words go on."""
        return "".join([self._word_sets[node].branches(read) for node, read in begun])

    def after_character(self, exits: Exits, begun: Begun, char: str, kind: int) -> tuple[set[int], Begun]:
        """`kind` has the bits of the classes that the character may pass for."""
        reached: set[int] = set()
        going_on = []
        ways = [(node, read + char) for node, read in begun if char in self._word_sets[node].branches(read)]
        if char in exits.letters:
            ways += [(node, char) for node in exits.words if char in self._word_sets[node].firsts]
        for node, read in ways:
            words = self._word_sets[node]
            if read in words.members:
                reached |= self._following(node)
            if words.branches(read):
                going_on.append((node, read))
        for bit, following in exits.classes.items():
            if bit & kind:
                reached |= following
        return reached, tuple(going_on)

    def _following(self, node: int) -> Nodes:
        return self._closure(self._next[node][0])

    def _closure(self, node: int) -> Nodes:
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
        if isinstance(edge, WordSet):
            self._word_sets[len(self._edges)] = edge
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
