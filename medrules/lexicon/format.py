"""The layout of a lexicon: one entry on each line, and two spaces for each level.

Word lists keep the author's line breaks and quotes.
"""

from collections.abc import Iterator

from medrules.lexicon.model import Lexicon
from medrules.lexicon.render import quoted, render_concept
from medrules.lexicon.splice import Splicer, YamlNode
from medrules.text.display import columns
from medrules.text.lines import split_lines


def format_lexicon(text: str, lexicon: Lexicon) -> tuple[str, str, str]:
    """`lexicon` is what `text` reads as, with no diagnostics. The result's lines end in LF.

    Of each run of entries that are already in form only the first is parsed again, so a large dictionary is
    quick. That short text, before and after, is returned too, for the caller to compare.
    """
    lines = split_lines(text)
    runs: list[list[str]] = []
    skipped = set()
    last_in_form = -1
    for concept in lexicon.concepts:
        entry = f"  - {render_concept(concept, lexicon.label)}"
        in_form = lines[concept.line - 1] == entry
        if in_form and last_in_form == concept.line - 1:
            runs[-1].append(entry)
            skipped.add(concept.line)
        else:
            runs.append([entry])
        last_in_form = concept.line if in_form else -1
    short = "\n".join(line for number, line in enumerate(lines, 1) if number not in skipped)
    printer = _Printer(short, runs)
    printed = printer.document()
    whole = (line for at, first in enumerate(printed) for line in (first, *printer.rest.get(at, ())))
    return "".join(f"{line}\n" for line in whole), short, "".join(f"{line}\n" for line in printed)


class _Printer:
    """Writes the nodes in order. Comments are whatever starts with # in the text between two of them."""

    def __init__(self, text: str, runs: list[list[str]]) -> None:
        self._text = text
        self._runs = runs
        self._read = 0
        self._lines: list[str] = []
        # The entries to put back, by the line that they follow.
        self.rest: dict[int, list[str]] = {}

    def document(self) -> list[str]:
        root = Splicer(self._text).root
        if root and root.keys:
            self._mapping(root, 0)
        self._comments(len(self._text), 0)
        while self._lines and not self._lines[-1]:
            self._lines.pop()
        return self._lines

    def _comments(self, until: int, indent: int) -> None:
        """Write the comments and blank lines up to `until`."""
        pieces = self._text[self._read : until].split("\n")
        for number, piece in enumerate(pieces):
            before, mark, comment = piece.rstrip().partition("#")
            if not number and self._lines:
                self._lines[-1] += f"  #{comment}" if mark else ""
            elif mark:
                margin = indent or 2 * (until == len(self._text) and bool(self._lines))
                self._lines.append(" " * (margin if before else 0) + mark + comment)
            elif before == "---":
                self._lines.append(before)
            elif not before and number < len(pieces) - 1 and self._lines and self._lines[-1]:
                self._lines.append("")
        self._read = until

    def _mapping(self, node: YamlNode, indent: int, *, after_dash: bool = False) -> None:
        for number, (key, value) in enumerate(zip(node.keys, node.items, strict=True)):
            if number or not after_dash:
                self._comments(key.start, indent)
                self._lines.append(" " * indent)
            self._scalar(key)
            self._lines[-1] += ":"
            if not indent and key.text == "concepts" and value.items:
                self._entries(value)
            else:
                self._value(value, indent + 2)

    def _entries(self, node: YamlNode) -> None:
        for entry, run in zip(node.items, self._runs, strict=True):
            self._comments(entry.start, 2)
            # Comments inside an entry go above it, since it becomes one line.
            for leaf in [*_leaves(entry), YamlNode("end", entry.end, entry.end, 0)]:
                pieces = self._text[self._read : leaf.start].split("\n")
                self._lines += [f"  {piece[piece.index('#') :].rstrip()}" for piece in pieces if "#" in piece]
                self._read = leaf.end
            self.rest[len(self._lines)] = run[1:]
            self._lines.append(run[0])

    def _value(self, node: YamlNode, indent: int) -> None:
        if node.kind == "map" and not node.flow:
            self._mapping(node, indent)
        elif node.kind == "list" and not node.flow:
            for item in node.items:
                self._comments(item.start, indent)
                self._lines.append(" " * indent + "- ")
                if item.kind == "map" and not item.flow:
                    self._mapping(item, indent + 2, after_dash=True)
                else:
                    self._flow(item)
        elif node.start < node.end:
            self._next(node.start, indent, " ")
            self._flow(node)

    def _next(self, start: int, indent: int, space: str) -> None:
        """Go on to `start`, on a new line if the author did."""
        if "\n" in self._text[self._read : start]:
            self._comments(start, indent)
            self._lines.append(" " * indent)
        else:
            self._lines[-1] += space

    def _flow(self, node: YamlNode) -> None:
        if node.kind == "scalar":
            self._scalar(node)
            return
        opening, closing = "{}" if node.kind == "map" else "[]"
        margin = len(self._lines[-1]) - len(self._lines[-1].lstrip())
        self._lines[-1] += opening
        self._read = node.start + 1
        members = node.keys or node.items
        hangs = bool(members) and "\n" in self._text[self._read : members[0].start]
        indent = margin + 2 if hangs else columns(self._lines[-1])
        for number, member in enumerate(members):
            self._lines[-1] += "," * bool(number)
            self._next(member.start, indent, " " * bool(number))
            self._flow(member)
            if node.keys:
                self._lines[-1] += ":"
                self._next(node.items[number].start, indent, " ")
                self._flow(node.items[number])
        if hangs or "#" in self._text[self._read : node.end]:
            self._lines[-1] += "," * bool(members)
            self._comments(node.end - 1, indent)
            self._lines.append(" " * margin)
        self._lines[-1] += closing
        self._read = node.end

    def _scalar(self, node: YamlNode) -> None:
        written = self._text[node.start : node.end]
        self._lines[-1] += written if written and "\n" not in written else quoted(node.text)
        self._read = node.end


def _leaves(node: YamlNode) -> Iterator[YamlNode]:
    if node.kind == "scalar":
        yield node
    for member in sorted([*node.keys, *node.items], key=lambda member: member.start):
        yield from _leaves(member)
