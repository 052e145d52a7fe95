"""YAML as plain nodes with positions, in which every scalar is a string."""

from collections.abc import Callable, Iterator
from typing import Any

from ruamel.yaml import YAML, events

from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location

MAX_DEPTH = 10


class Node:
    """`value` is a string, a list of nodes, or a dict from key to (the key's node, the value's node)."""

    __slots__ = ("column", "line", "value")

    def __init__(self, value: Any, event: Any) -> None:
        self.value = value
        self.line: int = event.start_mark.line + 1
        self.column: int = event.start_mark.column + 1


class Invalid(Exception):
    def __init__(self, node: Node, message: str, hint: str = "") -> None:
        self.node = node
        self.message = message
        self.hint = hint

    def diagnostic(self, path: str) -> Diagnostic:
        at = Location(path, self.node.line, self.node.column)
        return Diagnostic("invalid-lexicon", self.message, at, self.hint)


class NodeReader:
    """Reads from parser events, which is five times faster than having ruamel.yaml build the document.

    The items of the top-level list `streamed` go to `consume` one by one and are not kept, which bounds
    memory on a large dictionary. Faults that leave the structure readable are collected in `problems`.
    """

    def __init__(self, text: str, streamed: str, consume: Callable[[Node], None], *, pure: bool) -> None:
        self._events: Iterator[Any] = YAML(typ="base", pure=pure).parse(text)
        self._streamed = streamed
        self._consume = consume
        self.problems: list[Invalid] = []

    def document(self) -> Node | None:
        root = None
        for event in self._events:
            if isinstance(event, events.NodeEvent):
                if root:
                    raise Invalid(
                        Node("", event), tr("a file is one YAML document"), tr("remove the --- above")
                    )
                root = self._node(event, 0)
        return root

    def _node(self, event: Any, depth: int, *, stream: bool = False) -> Node:
        kind = type(event)
        if kind is events.ScalarEvent:
            return Node(event.value, event)
        if kind is events.AliasEvent:
            raise Invalid(
                Node("", event), tr("this file can have no YAML aliases"), tr("quote text that starts with *")
            )
        if depth > MAX_DEPTH:
            raise Invalid(
                Node("", event),
                tr("this nests more than {max_depth} deep", max_depth=MAX_DEPTH),
                tr("check the brackets"),
            )
        if kind is events.SequenceStartEvent:
            items: list[Node] = []
            keep = self._consume if stream else items.append
            while type(item := next(self._events)) is not events.SequenceEndEvent:
                keep(self._node(item, depth + 1))
            return Node(items, event)
        pairs: dict[str, tuple[Node, Node]] = {}
        while type(item := next(self._events)) is not events.MappingEndEvent:
            key = self._node(item, depth + 1)
            value = self._node(
                next(self._events), depth + 1, stream=not depth and key.value == self._streamed
            )
            if not isinstance(key.value, str):
                self.problems.append(Invalid(key, tr("a key must be plain text"), tr("check the brackets")))
            elif key.value in pairs:
                self.problems.append(
                    Invalid(key, tr("the key {value} appears twice", value=key.value), tr("merge the two"))
                )
            else:
                pairs[key.value] = key, value
        return Node(pairs, event)
