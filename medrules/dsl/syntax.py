"""The syntax tree of a rule file."""

from collections.abc import Iterator
from typing import Final, TypeAlias

from msgspec import Struct

from medrules.model.diagnostics import Diagnostic, Location

FORMAT: Final = 1
SCOPES: Final = ("predicate", "previous", "next", "earlier", "later", "inside", "phrase", "head")
UNITS: Final = ("morph", "phrase")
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
    """`pos(…)` or `form(…)`: one token whose `feature` is, or is a subclass of, one of `values`."""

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


class Choice(_Node, frozen=True):
    items: tuple["Pattern", ...]


class Repeat(_Node, frozen=True):
    item: "Pattern"
    least: int
    most: int | None


Pattern: TypeAlias = Word | Ref | Chars | Regex | Tag | Special | Filter | Sequence | Choice | Repeat


MENTION: Final = Special("mention")


class Context(Struct, frozen=True, array_like=True):
    """`after P` looks at what precedes a match and `before P` at what follows it."""

    where: str
    pattern: Pattern
    wanted: bool


class Clause(Struct, frozen=True, omit_defaults=True):
    """One line of a rule. Which fields are set depends on `verb`.

    match, drop, heading, stop, skip, link, begin, continue, term: `pattern`, `contexts`
    join, take, stop (concat), strip: also `side`
    absorb: `side`, the label in `name`, the gap in `pattern`
    ignore: `pattern`, the source in `name`
    when: the value in `name`, `pattern`, `scope`, and the value under negation in `negated`
    stop, skip (modality): also `scope`, and the axis in `name`
    sets: the value in `name`
    attach: `pattern`, `target`
    head, tail: `units`
    """

    verb: str
    at: Location
    pattern: Pattern | None = None
    contexts: tuple[Context, ...] = ()
    side: str = ""
    name: Word | None = None
    scope: Word | None = None
    negated: Word | None = None
    target: Pattern | None = None
    units: tuple[Word, ...] = ()

    def patterns(self) -> list[Pattern]:
        own = [pattern for pattern in (self.pattern, self.target) if pattern is not None]
        return own + [context.pattern for context in self.contexts]


class Example(Struct, frozen=True):
    """Marked text, see `medrules.dsl.marks`. `fails` gives the reason for a known failure.

    A `counter` example shows where the rule must keep out, so the rule need not fire in it.
    """

    text: str
    at: Location
    gives: str | None = None
    fails: str | None = None
    counter: bool = False


class Rule(Struct, frozen=True):
    """`kind` is match, exclude, concat, modality, core, section, phrase or template."""

    kind: str
    name: str
    at: Location
    labels: tuple[Word, ...] = ()
    type: str | None = None
    extends: Word | None = None
    clauses: tuple[Clause, ...] = ()
    examples: tuple[Example, ...] = ()


class WordList(Struct, frozen=True):
    name: str
    at: Location
    words: tuple[Word, ...]


class NamedPattern(Struct, frozen=True):
    name: str
    at: Location
    pattern: Pattern


class RuleFile(Struct, frozen=True):
    """Everything that parsed, with a diagnostic for each line that did not."""

    path: str
    lists: tuple[WordList, ...] = ()
    patterns: tuple[NamedPattern, ...] = ()
    rules: tuple[Rule, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def children(pattern: Pattern) -> tuple[Pattern, ...]:
    if isinstance(pattern, Sequence | Choice):
        return pattern.items
    if isinstance(pattern, Filter):
        return pattern.first, pattern.second
    if isinstance(pattern, Repeat):
        return (pattern.item,)
    return (pattern.tree,) if isinstance(pattern, Regex) else ()


def walk(pattern: Pattern) -> Iterator[Pattern]:
    """`pattern` and all its parts, in the order written, without following references."""
    pending = [pattern]
    while pending:
        part = pending.pop()
        yield part
        pending += reversed(children(part))
