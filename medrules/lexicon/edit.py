"""Editing a lexicon as its curator keeps it: every line that an edit does not concern stays as it is.

These functions go from text to text. `medrules.edits` applies them to files.
"""

import codecs
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from ruamel.yaml.error import YAMLError

from medrules.files.encoding import decode, detect_encoding
from medrules.lexicon import render
from medrules.lexicon.model import FORMAT, Concept
from medrules.lexicon.reader import MAX_TERM_LENGTH, parse_lexicon
from medrules.lexicon.render import Value, concept_fields, flow, render_concept, scalar
from medrules.lexicon.splice import Splicer, YamlNode
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import DISEASE

# A mention that is exactly a word of this list is dropped, whatever found it.
EXCLUDED_TERMS = "excluded-terms"
# So is one that stands inside a phrase of this list.
EXCLUDED_PHRASES = "excluded-phrases"

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class _Unreadable(MedrulesError):
    def __init__(self, text: str, path: str = "lexicon") -> None:
        super().__init__(
            tr("cannot edit {path} until it is mended", path=path), parse_lexicon(text, path).diagnostics
        )


def edit_concepts(
    text: str,
    *,
    add: Sequence[Concept] = (),
    change: Sequence[tuple[Concept, Concept | None]] = (),
    source: Mapping[str, str] | None = None,
) -> str:
    """Many edits in one pass: entries added at the end, replaced, or removed, and a new `source` header.

    The old entry of a `change` is as read from `text`, with its line.
    """
    for concept in [*add, *(new for _, new in change if new)]:
        _require_terms([concept.id, *concept.surfaces])
    splicer, root = _open(text, {old.line for old, _ in change})
    label = header.text if (header := root.get("label")) else DISEASE
    entries = root.get("concepts")
    nodes = entries.items if entries else []
    places = {(node.line, id_.text): index for index, node in enumerate(nodes) if (id_ := node.get("id"))}
    dropped = set()
    for old, new in change:
        if (index := places.get((old.line, old.id))) is None:
            raise MedrulesError(
                tr("the entry {id} is no longer on line {line}; try again", id=old.id, line=old.line)
            )
        if new is None:
            dropped.add(index)
        elif nodes[index].flow and "\n" not in text[nodes[index].start : nodes[index].end]:
            splicer.replace(nodes[index], render_concept(new, label))
        else:
            _patch(splicer, nodes[index], concept_fields(old, label), concept_fields(new, label))
    _change_list(splicer, root, "concepts", dropped, [render_concept(concept, label) for concept in add])
    if source is not None:
        node = root.get("source")
        before = (
            {key.text: item.text for key, item in zip(node.keys, node.items, strict=True)} if node else {}
        )
        _patch(splicer, root, {"source": before}, {"source": source})
    return splicer.result()


def edit_list(text: str, name: str, *, add: Sequence[str] = (), remove: Collection[str] = ()) -> str:
    """The list, and `lists:` itself, are made if need be. A word that is there already is not added."""
    _require_terms(add)
    splicer, root = _open(text, None)
    lists = root.get("lists")
    node = lists.get(name) if lists else None
    words = [item.text for item in node.items] if node else []
    present = set(words)
    new = [scalar(word) for word in dict.fromkeys(add) if word not in present]
    if lists and (lists.items or (root.flow and lists.flow)):
        _change_list(splicer, lists, name, {at for at, word in enumerate(words) if word in remove}, new)
    elif new:
        member = _list_member(name, new, root.flow)
        if lists is None:
            indented = member.replace("\n", "\n  ")
            splicer.change(root, add=[f"lists: {{{member}}}" if root.flow else f"lists:\n  {indented}"])
        elif root.flow:
            splicer.replace(lists, f"{{{member}}}")
        else:
            splicer.fill(root, lists, [member])
    return splicer.result()


def edited_bytes(data: bytes, path: str, change: Callable[[str], str]) -> bytes:
    """`data` after `change`, in the same encoding and with the same byte order mark."""
    encoding = detect_encoding(data)
    text = decode(data, path, encoding)
    try:
        new = change(text)
    except _Unreadable:
        raise _Unreadable(text, path) from None
    if codecs.lookup(encoding).name != "cp932":
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        return mark + new.encode(_MARKS.get(mark, "utf-8"))
    # CP932 has two codes for some characters, so lines that stay are copied and not encoded again.
    before = dict(zip(text.split("\n"), data.split(b"\n"), strict=True))
    return b"\n".join(before.get(line) or _escaped_cp932(line) for line in new.split("\n"))


def _escaped_cp932(line: str) -> bytes:
    return "".join(char if render.in_cp932(char) else render.escape(char) for char in line).encode("cp932")


def _require_terms(terms: Iterable[str]) -> None:
    for term in terms:
        if not term.strip() or len(term) > MAX_TERM_LENGTH:
            raise MedrulesError(
                tr(
                    "a term or an id must have 1 to {max_term_length} characters",
                    max_term_length=MAX_TERM_LENGTH,
                )
            )


def _open(text: str, detailed: Collection[int] | None) -> tuple[Splicer, YamlNode]:
    try:
        splicer = Splicer(text, detailed)
    except YAMLError:
        raise _Unreadable(text) from None
    root = splicer.root
    if root is None or (root.kind == "scalar" and not root.text and root.start == root.end):
        newline = "\r\n" if "\r\n" in text else "\n"
        ended = text + newline if text and not text.endswith("\n") else text
        return _open(f"{ended}format: {FORMAT}{newline}", detailed)
    parts = [(root, "map"), *((root.get(key), "map") for key in ("lists", "source"))]
    parts += [(root.get("concepts"), "list")]
    parts += [(words, "list") for words in lists.items] if (lists := root.get("lists")) else []
    if any(node and node.kind != kind and (node.text or node.kind != "scalar") for node, kind in parts):
        raise _Unreadable(text)
    return splicer, root


def _list_member(key: str, items: Sequence[str], in_flow: bool) -> str:
    if in_flow:
        return f"{scalar(key)}: [{', '.join(items)}]"
    return "\n".join([f"{scalar(key)}:", *(f"  - {item}" for item in items)])


def _change_list(
    splicer: Splicer, parent: YamlNode, key: str, drop: Collection[int], add: Sequence[str]
) -> None:
    """A list that has no style yet gets one item to a line, which merges best."""
    node = parent.get(key)
    if node and node.items:
        splicer.change(node, drop, add)
    elif add and node is None:
        splicer.change(parent, add=[_list_member(key, add, parent.flow)])
    elif add and node and parent.flow:
        splicer.replace(node, f"[{', '.join(add)}]")
    elif add and node:
        splicer.fill(parent, node, [f"- {item}" for item in add])


def _patch(splicer: Splicer, entry: YamlNode, old: Mapping[str, Value], new: Mapping[str, Value]) -> None:
    """Change a mapping value by value, which keeps the comments and the layout inside it."""
    missing = []
    for key, value in new.items():
        node = entry.get(key)
        if value == old[key]:
            continue
        if node is None:
            missing.append(f"{key}: {flow(value)}")
        elif isinstance(value, str) or not node.items:
            splicer.replace(node, flow(value))
        elif isinstance(value, Mapping):
            names = [name.text for name in node.keys]
            for name, item in zip(names, node.items, strict=True):
                if value.get(name, item.text) != item.text:
                    splicer.replace(item, render.quoted(value[name]))
            added = [render.pair(name, text) for name, text in value.items() if name not in names]
            splicer.change(node, {at for at, name in enumerate(names) if name not in value}, added)
        else:
            words = [item.text for item in node.items]
            added = [scalar(word) for word in value if word not in words]
            splicer.change(node, {at for at, word in enumerate(words) if word not in value}, added)
    splicer.change(entry, add=missing)
