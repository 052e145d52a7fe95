"""The syntax tree of a pattern."""

from collections.abc import Iterator, Mapping
from typing import Final, Protocol, TypeAlias

from msgspec import Struct

from medrules.model.diagnostics import Location

MAX_NESTING: Final = 40
MAX_REPEAT: Final = 64


class _Node(Struct, frozen=True, tag=True, array_like=True):
    pass


class Word(_Node, frozen=True):
    """`"word"`: these characters, in any inflection of the tokens that they cover."""

    text: str
    at: Location


class Ref(_Node, frozen=True):
    """`@name`: a word list, a named pattern, or the terms of a label."""

    name: str
    at: Location


class Chars(_Node, frozen=True):
    """One character of a regex: any that is in one of the inclusive ranges, or in none if `negated`."""

    ranges: tuple[tuple[str, str], ...]
    negated: bool = False


class Regex(_Node, frozen=True):
    source: str
    tree: "Pattern"
    at: Location


class Tag(_Node, frozen=True):
    """`pos(…)` or `form(…)`: one token whose `feature` is, or is a subclass of, one of `values`.

    In a fact rule, `mention(…)` is a whole mention that has one of these labels.
    """

    feature: str
    values: tuple[Word, ...]


class Special(_Node, frozen=True):
    """`any` token, the sentence's `start` or `end`, or, as a whole context, the edge of a `mention`."""

    name: str


class Filter(_Node, frozen=True):
    """`a and b`, `a except b`: one token that matches `first`, and does or does not match `second`."""

    first: "Pattern"
    second: "Pattern"
    wanted: bool


class Sequence(_Node, frozen=True):
    items: tuple["Pattern", ...]


class Capture(Sequence, frozen=True):
    """`(slot: pattern)`: it matches as its one item does, and a fact keeps the words."""

    slot: Word


class Choice(_Node, frozen=True):
    items: tuple["Pattern", ...]


class Repeat(_Node, frozen=True):
    item: "Pattern"
    least: int
    most: int | None


Pattern: TypeAlias = (
    Word | Ref | Chars | Regex | Tag | Special | Filter | Sequence | Capture | Choice | Repeat
)


EMPTY: Final = Sequence(())
MENTION: Final = Special("mention")


class Context(Struct, frozen=True, array_like=True):
    """`after P` looks at what precedes a match, `before P` at what follows, `near P` at the lines around."""

    where: str
    pattern: Pattern
    wanted: bool


def children(pattern: Pattern) -> tuple[Pattern, ...]:
    # Most parts are words, and asking for the exact type is several times as fast as `isinstance`.
    if type(pattern) is Sequence or type(pattern) is Choice or type(pattern) is Capture:
        return pattern.items
    if type(pattern) is Filter:
        return pattern.first, pattern.second
    if type(pattern) is Repeat:
        return (pattern.item,)
    return (pattern.tree,) if type(pattern) is Regex else ()


def is_for_facts(part: Pattern) -> bool:
    return isinstance(part, Capture) or (isinstance(part, Tag) and part.feature == "mention")


def walk(pattern: Pattern) -> Iterator[Pattern]:
    """`pattern` and all its parts, in the order written, without following references."""
    pending = [pattern]
    while pending:
        part = pending.pop()
        yield part
        pending += reversed(children(part))


class _Named(Protocol):
    @property
    def pattern(self) -> Pattern: ...


def written_out(pattern: Pattern, named: Mapping[str, _Named], *, wanted: bool = False) -> Iterator[Pattern]:
    """The parts of a pattern and of those that it refers to. `wanted` leaves out what follows `except`."""
    pending, seen = [pattern], set()
    while pending:
        yield (part := pending.pop())
        if isinstance(part, Ref) and part.name in named and part.name not in seen:
            seen.add(part.name)
            pending.append(named[part.name].pattern)
        elif wanted and isinstance(part, Filter) and not part.wanted:
            pending.append(part.first)
        else:
            pending += children(part)
