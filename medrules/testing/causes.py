"""What was edited between two versions of a profile."""

from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from medrules.dsl.rules import Rule
from medrules.engine import Term
from medrules.messages import deferred, tr, trn
from medrules.model.diagnostics import Location
from medrules.project.config import CONFIG
from medrules.project.sources import Sources

K = TypeVar("K")
V = TypeVar("V")

_KINDS = {
    "rule": deferred("rule"),
    "pattern": deferred("pattern"),
    "word": deferred("word"),
    "term": deferred("term"),
    "setting": deferred("setting"),
}
_ACTIONS = {
    "added": deferred("{what} added"),
    "removed": deferred("{what} removed"),
    "changed": deferred("{what} changed"),
    "moved": deferred("{what} moved"),
}
_IN_A_LIST = {
    "added": deferred("{what} added to list {list}"),
    "removed": deferred("{what} removed from list {list}"),
    "moved": deferred("{what} moved within list {list}"),
}


class Cause(Struct, frozen=True, order=True):
    """`kind` is rule, pattern, word, term or setting, and `action` added, removed, changed or moved.

    `at` is in the new version, or in the old for what was removed. `keys` are the folded words involved.
    """

    at: Location
    kind: str
    name: str
    action: str
    within: str = ""
    keys: tuple[str, ...] = ()

    def __str__(self) -> str:
        wording = (_IN_A_LIST if self.within else _ACTIONS)[self.action]
        said = tr(wording, what=f"{tr(_KINDS[self.kind])} {self.name}", list=self.within)
        return f"{said} ({Location(self.at.path, self.at.line)})"


def counted_edits(kind: str, action: str, count: int) -> str:
    things = trn("{count:,} {kind}", "{count:,} {kind}s", count, kind=tr(_KINDS[kind]))
    return tr(_ACTIONS[action], what=things)


def find_edits(before: Sources, after: Sources) -> list[Cause]:
    key = after.normaliser.key
    edits = list(_rule_edits(before.rules, after.rules))
    for name, action, pattern, _ in _changed(before.patterns, after.patterns, _meaning):
        edits.append(Cause(pattern.at, "pattern", name, action))
    words = (
        {(name, word.text): word for name, listed in side.lists.items() for word in listed}
        for side in (before, after)
    )
    for (name, text), action, word, _ in _changed(next(words), next(words), lambda _: None):
        edits.append(Cause(word.at, "word", text, action, name, (key(text),)))
    rows = (
        {(name, row.text): row for name, table in side.rows.items() for row in table}
        for side in (before, after)
    )
    for (name, text), action, row, _ in _changed(next(rows), next(rows), lambda row: row.under):
        if action == "changed":
            edits.append(Cause(row.at, "word", text, "moved", name, (key(text),)))
    entries = _entries(before, after), _entries(after, before)
    for _, action, term, old in _changed(*entries, lambda term: replace(term.concept, line=0, note="")):
        surfaces = tuple(dict.fromkeys(map(key, term.concept.surfaces + old.concept.surfaces)))
        edits.append(Cause(term.at, "term", term.concept.name, action, keys=surfaces))
    if before.folding != after.folding:
        path = next((lexicon.path for lexicon in after.lexicons if lexicon.folding), CONFIG)
        edits.append(Cause(Location(path), "setting", "folding", "changed"))
    for name in ("labels", "boundaries", "phrases", "lexicons"):
        if getattr(before.profile, name) != getattr(after.profile, name):
            edits.append(Cause(Location(CONFIG), "setting", name, "changed"))
    return sorted(edits)


def _changed(
    before: Mapping[K, V], after: Mapping[K, V], meaning: Callable[[V], object]
) -> Iterator[tuple[K, str, V, V]]:
    """Each key, what became of it, and its latest and its earliest value."""
    for name, value in after.items():
        if name not in before:
            yield name, "added", value, value
        elif meaning(value) != meaning(before[name]):
            yield name, "changed", value, before[name]
    yield from ((name, "removed", value, value) for name, value in before.items() if name not in after)


def _meaning(node: object) -> object:
    """A syntax tree without its places and examples, which change no result."""
    if isinstance(node, Struct):
        fields = msgspec.structs.asdict(node).items()
        return type(node), [_meaning(value) for name, value in fields if name not in ("at", "examples")]
    return [_meaning(item) for item in node] if isinstance(node, tuple) else node


def _rule_edits(before: list[Rule], after: list[Rule]) -> Iterator[Cause]:
    old, new = ({rule.name: rule for rule in rules} for rules in (before, after))
    edited = set()
    for name, action, rule, earlier in _changed(old, new, _meaning):
        edited.add(name)
        unchanged = [_meaning(clause) for clause in earlier.clauses] if action == "changed" else None
        lines = (
            clause.at
            for clause in rule.clauses
            if unchanged is not None and _meaning(clause) not in unchanged
        )
        yield Cause(next(lines, rule.at), "rule", name, action)
    order = list(new)
    blocks = SequenceMatcher(None, list(old), order, autojunk=False).get_matching_blocks()
    in_place = {name for block in blocks for name in order[block.b : block.b + block.size]}
    yield from (Cause(new[name].at, "rule", name, "moved") for name in order if name not in in_place | edited)


def _entries(sources: Sources, other: Sources) -> dict[tuple[str, str, int], Term]:
    """An entry is the same one in a pack's lexicon and in the project's of that name. Each may have one."""
    found: dict[tuple[str, str, int], Term] = {}
    for lexicon in reversed(sources.lexicons):
        if sources.digests[lexicon.path] != other.digests.get(lexicon.path):
            path = sources.project.own_path(lexicon.path)
            for concept in lexicon.concepts:
                found[path, concept.id, int((path, concept.id, 0) in found)] = Term(lexicon, concept)
    return found
