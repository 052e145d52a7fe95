"""A rule file as the text of its definitions, for comparing two versions and for copying one definition."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from medrules.dsl.format import TOKEN
from medrules.dsl.parser import statements
from medrules.text.lines import split_lines

_REMARKS = ("example", "counterexample", "description")
_DEFINERS = ("list", "pattern")
Tokens = tuple[str, ...]


class Block(NamedTuple):
    """`kind` is rule, pattern or list. `text` has the comments right above it, and starts at line `first`."""

    kind: str
    name: str
    first: int
    text: str
    statements: tuple[Tokens, ...]

    @property
    def meaning(self) -> list[Tokens]:
        """Without comments, layout and examples."""
        return [tokens for tokens in self.statements if tokens[0] not in _REMARKS]

    @property
    def body(self) -> list[Tokens]:
        """The meaning without the name."""
        header, *clauses = self.meaning
        return [header[:1] + header[2:], *clauses]

    @property
    def lines(self) -> range:
        return range(self.first, self.first + self.text.count("\n") + 1)


def blocks(text: str) -> list[Block]:
    lines = split_lines(text)
    groups: list[list[tuple[int, str]]] = []
    for number, indent, source in statements(text):
        if not (indent and groups):
            groups.append([])
        groups[-1].append((number, source))
    found = []
    for group in groups:
        said = tuple(tokens_of(source) or ("",) for _, source in group)
        first, last = group[0][0], group[-1][0] + group[-1][1].count("\n")
        while first > 1 and lines[first - 2].startswith("#"):
            first -= 1
        while last < len(lines) and lines[last][:1].isspace() and lines[last].lstrip().startswith("#"):
            last += 1
        keyword, name = (*said[0], "")[:2]
        if keyword != "format":
            kind = keyword if keyword in _DEFINERS else "rule"
            found.append(Block(kind, name, first, "\n".join(lines[first - 1 : last]), said))
    return found


def tokens_of(source: str) -> Tokens:
    found = (token for token in TOKEN.finditer(source) if not token["comment"])
    return tuple(f'"{token[0][1:-1]}"' if token["string"] else token[0] for token in found)


def comments(text: str) -> list[str]:
    return [
        token[0].rstrip() for line in split_lines(text) for token in TOKEN.finditer(line) if token["comment"]
    ]


def with_blocks(text: str, replaced: Mapping[Block, str]) -> str:
    """`text` with other text for some of its blocks. Every other line stays as it is."""
    lines = split_lines(text)
    for block in sorted(replaced, key=lambda block: -block.first):
        lines[block.first - 1 : block.lines[-1]] = split_lines(replaced[block]) if replaced[block] else []
    return ("\r\n" if "\r\n" in text else "\n").join(lines)


def with_references(text: str, old: str, new: str) -> str:
    """`text` with `@new` for each `@old`."""
    return _rewritten(text, lambda before, token: f"@{new}" if token == f"@{old}" else token)


def renamed(text: str, kind: str, old: str, new: str) -> str:
    """`text` with another name for a rule, or for a list or pattern, wherever it is defined or used."""

    def rename(before: Tokens, token: str) -> str:
        defines = len(before) == 1 and (before[0] in _DEFINERS) == (kind in _DEFINERS)
        return (
            new if token == old and (defines or (kind == "rule" and before[-1:] == ("extends",))) else token
        )

    return _rewritten(with_references(text, old, new) if kind in _DEFINERS else text, rename)


def _rewritten(text: str, rewrite: Callable[[Tokens, str], str]) -> str:
    """`rewrite` gets each token and, on a line that is not indented, those before it."""
    lines = []
    for line in split_lines(text):
        tokens = list(TOKEN.finditer(line))
        for index, token in reversed(list(enumerate(tokens))):
            before = () if line[0].isspace() else tuple(earlier[0] for earlier in tokens[:index])
            line = line[: token.start()] + rewrite(before, token[0]) + line[token.end() :]
        lines.append(line)
    return ("\r\n" if "\r\n" in text else "\n").join(lines)
