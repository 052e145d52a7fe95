"""Reading the definitions that a project keeps in cohorts/*.yaml."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import Any

from ruamel.yaml.error import YAMLError

from medrules.files.encoding import decode
from medrules.lexicon.codes import code_ranges
from medrules.lexicon.nodes import Invalid, Node, NodeReader
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError, suggest
from medrules.project.config import Project
from medrules.project.kinds import COHORTS
from medrules.study.conditions import (
    STATUSES,
    All,
    AnyOf,
    Clause,
    Condition,
    Criterion,
    Example,
    Not,
    SlotTest,
    criteria,
)
from medrules.study.dates import DATE_HINT, read_date

LINT = "invalid-cohort"
_LIMITS = ("since", "until", "min_notes", "min_days")
# The key that says which kind a clause is, and the keys that may stand beside it.
_CLAUSES = {
    "codes": ("sections", *_LIMITS),
    "fact": ("where", *_LIMITS),
    "all": ("window",),
    "any": (),
    "not": (),
}
_COMPARISON = re.compile(r"(<=|>=|<|>)\s*(-?\d+(?:\.\d+)?)")


def definition_paths(project: Project) -> dict[str, str]:
    """By name. The project's own file wins over a pack's."""
    return {PurePosixPath(path).stem: path for path in reversed(project.files(COHORTS))}


def load_definitions(project: Project, names: Sequence[str] = ()) -> list[Condition]:
    """Those named, or else all."""
    paths = definition_paths(project)
    for name in names:
        if name not in paths:
            hint = suggest(name, paths) or tr("write it in cohorts/{name}.yaml", name=name)
            raise MedrulesError(tr("there is no definition {name}; {hint}", name=name, hint=hint))
    return [read_definition(project, paths[name]) for name in names or sorted(paths)]


def read_definition(project: Project, path: str) -> Condition:
    reader = NodeReader(decode((project.root / path).read_bytes(), path), "", lambda _: None, pure=True)
    try:
        root = reader.document()
        if reader.problems:
            raise reader.problems[0]
        if root:
            return _Reader(path).condition(root)
        problem = Diagnostic(
            LINT, tr("this definition is empty"), Location(path, 1), tr("start with `include:`")
        )
    except Invalid as fault:
        at = Location(path, fault.node.line, fault.node.column)
        problem = Diagnostic(LINT, fault.message, at, fault.hint)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        at = Location(path, mark.line + 1 if mark else 1)
        problem = Diagnostic(LINT, tr("this is not valid YAML"), at, tr('check the indent, and quote "> 40"'))
    raise MedrulesError(tr("cannot read {path}", path=path), [problem])


class _Reader:
    def __init__(self, path: str) -> None:
        self._path = path

    def condition(self, root: Node) -> Condition:
        keys = _mapping(root, ("include", "description", "examples"), needed=["include"])
        clause = self._clause(keys["include"])
        if not _needs_evidence(clause):
            hint = tr("put `not` under `all`, beside something that the patient must have")
            raise Invalid(keys["include"], tr("this would include patients with no finding at all"), hint)
        examples = map(self._example, _items(keys["examples"])) if "examples" in keys else ()
        return Condition(PurePosixPath(self._path).stem, clause, tuple(examples))

    def _at(self, node: Node) -> Location:
        return Location(self._path, node.line, node.column)

    def _clause(self, node: Node) -> Clause:
        known = {key for kind, others in _CLAUSES.items() for key in (kind, *others)}
        kinds = [key for key in _mapping(node, known) if key in _CLAUSES]
        if len(kinds) != 1:
            raise Invalid(
                node,
                tr("a clause has exactly one of {names}", names=", ".join(_CLAUSES)),
                tr("list several in `all`"),
            )
        [kind] = kinds
        keys = _mapping(node, (kind, *_CLAUSES[kind]))
        if kind == "not":
            return Not(self._clause(keys[kind]))
        if kind in ("codes", "fact"):
            return self._criterion(node, keys)
        parts = tuple(map(self._clause, _items(keys[kind])))
        if kind == "any":
            return AnyOf(parts)
        if "window" not in keys:
            return All(parts)
        days = [_number(item, None) for item in _items(keys["window"])]
        if len(days) != 2 or days[0] > days[1]:
            raise Invalid(keys["window"], tr("a window is its first and last day"), "write [-30, 90]")
        if len(parts) < 2 or not _needs_evidence(parts[0]):
            raise Invalid(keys[kind], tr("a window needs a finding to count from, and then another clause"))
        return All(parts, (days[0], days[1]))

    def _criterion(self, node: Node, keys: dict[str, Node]) -> Criterion:
        values: dict[str, Any] = {}
        for key, value in keys.items():
            if key == "codes":
                try:
                    values[key] = code_ranges(",".join(_texts(value)))
                except MedrulesError as error:
                    raise Invalid(value, error.message) from None
            elif key == "where":
                values[key] = tuple(_slot_test(*pair) for pair in _mapping(value).items())
            elif key in ("since", "until"):
                values[key] = _date(value)
            elif key in ("min_notes", "min_days"):
                values[key] = _number(value, 1)
            else:
                values[key] = _texts(value) if key == "sections" else _text(value)
        if values.get("since", date.min) > values.get("until", date.max):
            raise Invalid(keys["until"], tr("this period ends before it starts"))
        return Criterion(**values, at=self._at(node))

    def _example(self, node: Node) -> Example:
        keys = _mapping(node, ("status", "notes"), needed=["status", "notes"])
        if (status := _text(keys["status"])) not in STATUSES:
            raise Invalid(
                keys["status"], tr("there is no status {status}", status=status), suggest(status, STATUSES)
            )
        notes: list[tuple[date | None, str]] = []
        for note in _items(keys["notes"]):
            if isinstance(note.value, dict):
                notes += [(_date(day), _text(text)) for day, text in note.value.values()]
            else:
                notes.append((None, _text(note)))
        return Example(self._at(node), status, tuple(notes))


def _needs_evidence(clause: Clause) -> bool:
    if isinstance(clause, All | AnyOf):
        return (any if isinstance(clause, All) else all)(map(_needs_evidence, clause.parts))
    return any(criteria(clause, negated=False))


def _mapping(node: Node, known: Collection[str] = (), needed: Sequence[str] = ()) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise Invalid(node, tr("expected keys with values here"), tr("as in `codes: I50`"))
    for name, (key, _) in node.value.items():
        if known and name not in known:
            raise Invalid(key, tr("the key {name} does not belong here", name=name), suggest(name, known))
    for name in needed:
        if name not in node.value:
            raise Invalid(node, tr("the key {name} is missing", name=name))
    return {name: value for name, (_, value) in node.value.items()}


def _items(node: Node) -> list[Node]:
    if not node.value:
        raise Invalid(node, tr("this is empty"))
    return node.value if isinstance(node.value, list) else [node]


def _text(node: Node) -> str:
    if not isinstance(node.value, str) or not node.value.strip():
        raise Invalid(node, tr("expected one value here"))
    return node.value.strip()


def _texts(node: Node) -> tuple[str, ...]:
    return tuple(map(_text, _items(node)))


def _number(node: Node, least: int | None) -> int:
    text = unicodedata.normalize("NFKC", _text(node))
    if not re.fullmatch(r"[-+]?\d{1,6}", text) or (least is not None and int(text) < least):
        raise Invalid(
            node,
            tr("expected a whole number from {least} up", least=least)
            if least
            else tr("expected a whole number"),
        )
    return int(text)


def _date(node: Node) -> date:
    if day := read_date(_text(node)):
        return day
    raise Invalid(node, tr("this is not a date"), tr(DATE_HINT))


def _slot_test(slot: str, node: Node) -> SlotTest:
    texts = tuple(
        re.sub("[≦≤]", "<=", re.sub("[≧≥]", ">=", unicodedata.normalize("NFKC", text)))
        for text in _texts(node)
    )
    if not any(text.startswith(("<", ">", "=")) for text in texts):
        return SlotTest(slot, "=", texts)
    if len(texts) > 1 or not (found := _COMPARISON.fullmatch(texts[0])):
        raise Invalid(node, tr("this is not a comparison"), tr('write one sign and one number, as in "< 40"'))
    return SlotTest(slot, found[1], (found[2],))
