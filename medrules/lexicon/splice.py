"""Changing YAML in place: where each node stands in the text, and edits that touch nothing else."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from medrules.lexicon.nodes import MAX_DEPTH

_LINE_END = re.compile(r"\r\n|\r|\n")
_COMMA = re.compile(r"(?:\s|#[^\r\n]*[\r\n])*(,(?:[ \t]*(?![ \t#]))?)")
_COLON = re.compile(r"[ \t]*:|")


@dataclass(slots=True)
class YamlNode:
    """A node and its place. A mapping has as many `keys` as `items`, a sequence only `items`."""

    kind: str
    start: int
    end: int
    line: int
    text: str = ""
    flow: bool = False
    keys: list["YamlNode"] = field(default_factory=list)
    items: list["YamlNode"] = field(default_factory=list)

    def get(self, key: str) -> "YamlNode | None":
        return next(
            (item for name, item in zip(self.keys, self.items, strict=False) if name.text == key), None
        )


class Splicer:
    """Collects edits to one text. Raises YAMLError if the text is not YAML.

    Nodes that start on a line outside `detailed`, if that is given, keep no parts below the second level.
    That bounds memory on a large dictionary.
    """

    def __init__(self, text: str, detailed: Collection[int] | None = None) -> None:
        self.text = text
        self._detailed = detailed
        self._edits: list[tuple[int, int, str]] = []
        self._newline = found[0] if (found := _LINE_END.search(text)) else "\n"
        try:
            self.root = self._document(pure=False)
        except MarkedYAMLError:
            # The C parser predates YAML 1.2, which allows {id: local:1}.
            self.root = self._document(pure=True)

    def result(self) -> str:
        parts = []
        at = 0
        for start, end, new in sorted(self._edits, key=lambda edit: edit[:2]):
            parts += [self.text[at:start], new]
            at = max(at, end)
        return "".join(parts) + self.text[at:]

    def replace(self, node: YamlNode, new: str) -> None:
        self._edits.append((node.start, node.end, new if node.start < node.end else f" {new}"))

    def fill(self, parent: YamlNode, node: YamlNode, members: Sequence[str]) -> None:
        """Put block `members`, dashes included, under a key of the block mapping `parent` that has none."""
        if node.start < node.end:
            self._edits.append((len(self.text[: node.start].rstrip(" ")), node.end, ""))
        self._add_lines(node.end, self._column(parent.keys[0].start) + 2, members)

    def change(self, node: YamlNode, drop: Collection[int] = (), add: Sequence[str] = ()) -> None:
        """Drop members of a collection by index, and add items or `key: value` pairs at its end."""
        starts = [member.start for member in node.keys or node.items]
        if node.flow:
            self._change_flow(node, starts, drop, add)
            return
        column = self._column(starts[0] if node.keys else node.start)
        for index in drop:
            start = self._line_start(starts[index])
            while (
                not node.keys and start > node.start and self.text[start : start + column + 1].strip() != "-"
            ):
                start = self._line_start(start - 1)
            self._edits.append((start, self._next_line(node.items[index].end), ""))
        self._add_lines(node.end, column, add if node.keys else [f"- {item}" for item in add])

    def _change_flow(
        self, node: YamlNode, starts: list[int], drop: Collection[int], add: Sequence[str]
    ) -> None:
        kept = [index for index in range(len(starts)) if index not in drop]
        last_goes = len(starts) - 1 in drop
        for index in drop:
            self._edits.append((starts[index], node.items[index].end, ""))
        for index in [*drop, *(kept[-1:] if last_goes and not add else ())]:
            if comma := _COMMA.match(self.text, node.items[index].end):
                self._edits.append((*comma.span(1), ""))
        if add:
            follows = bool(kept) and not last_goes
            at = node.items[-1].end if follows else starts[-1] if starts else node.end - 1
            self._edits.append((at, at, ", " * follows + ", ".join(add)))

    def _add_lines(self, after: int, column: int, members: Sequence[str]) -> None:
        lines = [" " * column + line + self._newline for member in members for line in member.split("\n")]
        at = self._next_line(after)
        if lines:
            self._edits.append((at, at, self._newline * (self.text[at - 1] not in "\r\n") + "".join(lines)))

    def _line_start(self, at: int) -> int:
        return self.text.rfind(self._newline[-1], 0, at) + 1

    def _next_line(self, at: int) -> int:
        return found.end() if (found := _LINE_END.search(self.text, at)) else len(self.text)

    def _column(self, at: int) -> int:
        return at - self._line_start(at)

    def _document(self, *, pure: bool) -> YamlNode | None:
        stream: Iterator[Any] = YAML(typ="base", pure=pure).parse(self.text)
        roots = [self._node(event, stream, 0) for event in stream if isinstance(event, events.NodeEvent)]
        return roots[0] if roots else None

    def _node(self, event: Any, stream: Iterator[Any], depth: int) -> YamlNode:
        kind = type(event)
        start, end, line = event.start_mark.index, event.end_mark.index, event.start_mark.line + 1
        if kind is events.ScalarEvent:
            if event.style in ("|", ">"):
                end = start + len(self.text[start:end].rstrip())
            return YamlNode("scalar", start, end, line, event.value)
        if kind is events.AliasEvent or depth > MAX_DEPTH:
            raise YAMLError
        node = YamlNode("map" if kind is events.MappingStartEvent else "list", start, end, line)
        node.flow = bool(event.flow_style)
        while not isinstance(part := next(stream), events.CollectionEndEvent):
            item = self._node(part, stream, depth + 1)
            if node.kind == "map":
                node.keys.append(key := item)
                item = self._node(next(stream), stream, depth + 1)
                if item.start == item.end:
                    # The parsers disagree on where a missing value stands.
                    colon = _COLON.match(self.text, key.end)
                    item.start = item.end = colon.end() if colon else key.end
            node.items.append(item)
        node.end = part.end_mark.index if node.flow else node.items[-1].end
        if depth == 2 and self._detailed is not None and line not in self._detailed:
            node.keys, node.items = [], []
        return node
