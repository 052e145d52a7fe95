"""A rule file as statements of tokens, and what each name in them stands for. Broken lines are read too."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from medrules.dsl.format import TOKEN
from medrules.dsl.parser import KINDS, statements
from medrules.editing.lines import Lines

# A "list" is whatever `@` can name, a pattern too.
Role = Literal[
    "list", "rule", "template", "section", "label", "type", "slot", "lint",
    "value", "axis", "scope", "unit", "measure", "reading", "source", "pos", "form",
]  # fmt: skip
_IN_BRACKETS: dict[str, Role] = {"pos": "pos", "form": "form", "mention": "label"}


class Token(NamedTuple):
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Statement(NamedTuple):
    """`within` is "top", or the kind of the rule that it is a line of, or empty where that is unknown."""

    within: str
    fact_type: str
    tokens: tuple[Token, ...]


@lru_cache(maxsize=256)
def read_statements(text: str) -> tuple[Statement, ...]:
    lines = Lines(text)
    found = []
    kind = fact_type = ""
    for number, indent, source in statements(text):
        tokens = tuple(
            Token(token[0], lines.offset(number - 1 + below, token.start()))
            for below, line in enumerate(source.split("\n"))
            for token in TOKEN.finditer(line)
            if not token["comment"]
        )
        if not indent:
            first, _, _, target = (*(token.text for token in tokens), "", "", "", "")[:4]
            kind, fact_type = first if first in KINDS else "", target if first == "fact" else ""
        found.append(Statement(kind if indent else "top", fact_type, tokens))
    return tuple(found)


def roles_after(before: Sequence[str], within: str) -> tuple[Role, ...]:
    """What a name stands for if it follows these tokens of a statement."""
    if tag := _open_tag(before):
        return (_IN_BRACKETS[tag],)
    if within == "top":
        return _in_header(before)
    match before:
        case [] if within in ("modality", "fact"):
            return ("value",)
        case ["sets"] | ["append", _, "when"]:
            return ("value",)
        case [*_, "in"]:
            return ("scope", "slot") if within == "fact" else ("scope",)
        case ["recall"] | ["merge", *_, "over" | ","]:
            return ("slot",)
        case ["recall", _, "from"]:
            return ("type", "label")
        case [*_, "for" | ","]:
            return ("axis",)
        case [*_, "from"]:
            return ("source",)
        case ["respell", *_, "by"]:
            return ("measure",)
        case ["absorb", _]:
            return ("label",)
        case ["head" | "tail", *_]:
            return ("unit",)
        case ["slot"] | ["needs"] | ["needs", *_, "or"] | [*_, "set"]:
            return ("slot",)
        case ["slot", _] | ["slot", *_, "or"]:
            return ("reading",)
        case ["like"]:
            return ("slot", "label")
        case [*_, "under"] | ["under" | "not", *_, "or"]:
            return ("section",)
    return ()


def _in_header(before: Sequence[str]) -> tuple[Role, ...]:
    match before:
        case ["list" | "pattern"]:
            return ("list",)
        case [kind] if kind in KINDS:
            return ("rule",)
        case ["fact", _, "->"]:
            return ("type",)
        case ["template", _, "extends"]:
            return ("template",)
        case [kind, _, *_, "->" | "for" | "like" | ","] if kind in KINDS:
            return ("label",)
    return ()


def _open_tag(before: Sequence[str]) -> str:
    """The `pos`, `form` or `mention` whose list of names the tokens end in."""
    at = len(before) - 1
    while at >= 2 and before[at] == ",":
        at -= 2
    return before[at - 1] if at >= 1 and before[at] == "(" and before[at - 1] in _IN_BRACKETS else ""
