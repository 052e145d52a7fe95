"""Editing medrules.toml, with its comments and layout kept."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from medrules.edits.change import Change
from medrules.project.config import CONFIG

_ON_ONE_LINE = 3
# A header with no blank line above it, as tomlkit leaves some new ones.
_CROWDED = re.compile(r"^([^#\n].*\n)(\[.*\]$)", re.MULTILINE)


@contextmanager
def editing(change: Change) -> Iterator[Any]:
    """The settings as nested tables, which go into `change` at the end."""
    import tomlkit

    before = change.text(CONFIG)
    plain = before.replace("\r\n", "\n")
    document = tomlkit.parse(plain)
    yield document
    text = _CROWDED.sub(
        lambda found: found[0] if found[0] in plain else "\n".join(found.groups()), tomlkit.dumps(document)
    )
    if text != plain:
        change.set_text(CONFIG, text.replace("\n", "\r\n") if "\r\n" in before else text)


def table(document: Any, keys: Sequence[str]) -> Any:
    """The table that `keys` lead to, made if need be."""
    for key in keys:
        if key not in document:
            document[key] = {}
        document = document[key]
    return document


def extend(change: Change, keys: Sequence[str], values: Iterable[str]) -> bool:
    """Add to the list that `keys` lead to. Returns whether any of `values` was new."""
    if not (wanted := list(dict.fromkeys(values))):
        return False
    with editing(change) as document:
        parent = table(document, keys[:-1])
        if keys[-1] not in parent:
            parent[keys[-1]] = []
        listed = parent[keys[-1]]
        new = [value for value in wanted if value not in listed]
        listed.extend(new)
        if new and len(listed) > _ON_ONE_LINE:
            listed.multiline(True)
    return bool(new)


def assign(change: Change, keys: Sequence[str], value: object) -> None:
    """None takes the key out."""
    with editing(change) as document:
        if value is not None:
            table(document, keys[:-1])[keys[-1]] = value
            return
        for key in keys[:-1]:
            document = document.get(key, {})
        document.pop(keys[-1], None)
