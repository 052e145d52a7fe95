"""Where each name is defined and used, across the files and packs of a project."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from medrules.check.surfaces import is_imported
from medrules.editing.draft import Draft, TextRange
from medrules.editing.lines import Lines
from medrules.editing.statements import Role, Statement, read_statements, roles_after
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import CONFIG

NAME = re.compile(r"\w+(?:-\w+)*")
_RULES: tuple[Role, ...] = ("template", "section")
_LABEL = re.compile(r"""(?:^|[{,] *|^ +(?:- +)?)label: +["']?([\w-]+)""", re.MULTILINE)
_ALLOW = re.compile(r"#\s*allow(?:-file)?\s*[:：]([A-Za-z0-9 ,，、-]*)")
# The parts of medrules.toml that hold nothing but names, with what those are and whether they are defined.
_SETTINGS: tuple[tuple[str, Role, bool], ...] = (
    (r"\A(?:(?!^[ \t]*\[).)*?^labels\s*=\s*\[([^\]]*)", "label", True),
    (r"\bdisable\s*=\s*\[([^\]]*)", "rule", False),
    (r"^\[follows\](.*?)(?=^[ \t]*\[|\Z)", "rule", False),
    (r"^follows\s*=\s*\{([^}]*)", "rule", False),
    (r"^follows\.([^\n]*)", "rule", False),
)


class Occurrence(NamedTuple):
    """`where` is the name without its `@`. A slot has its `fact_type`, unless it is in a named pattern."""

    role: Role
    name: str
    where: TextRange
    defines: bool = False
    fact_type: str = ""

    def is_same_symbol(self, other: "Occurrence") -> bool:
        types = {self.fact_type, other.fact_type} - {""}
        return (self.role, self.name) == (other.role, other.name) and len(types) < 2


def symbol_at(draft: Draft, path: str, offset: int) -> Occurrence | None:
    offset += draft.text(path).startswith("@", offset)
    return next(
        (each for each in occurrences(draft, path) if each.where.start <= offset <= each.where.end), None
    )


def definitions(draft: Draft, symbol: Occurrence) -> list[TextRange]:
    """Lists of one name add up, and an override has an original, so there may be several."""
    return [each.where for each in references(draft, symbol) if each.defines]


def references(draft: Draft, symbol: Occurrence) -> list[Occurrence]:
    """With the definitions. Profiles that share no use of a name have each their own thing of that name."""
    found: dict[str, list[Occurrence]] = {}
    pending = draft.readers(symbol.where.path)
    while pending:
        for path in draft.files[pending.pop()]:
            if path not in found:
                found[path] = list(filter(symbol.is_same_symbol, occurrences(draft, path)))
                pending += draft.readers(path) if found[path] and path != CONFIG else []
    return [each for path in sorted(found, key=draft.project.depth) for each in found[path]]


def occurrences(draft: Draft, path: str) -> list[Occurrence]:
    labels = draft.project.config.labels
    found: list[Occurrence] = []
    # A file that cannot be decoded has a finding of its own.
    with suppress(MedrulesError):
        match draft.kind(path):
            case "rules":
                found += _in_rules(draft.text(path), path, labels)
            case "lexicon":
                found += _in_lexicon(draft, path)
            case "settings":
                found += _in_settings(draft.text(path))
    return found


@lru_cache(maxsize=256)
def _in_rules(text: str, path: str, labels: tuple[str, ...]) -> tuple[Occurrence, ...]:
    named = (each for statement in read_statements(text) for each in _in_statement(statement, path, labels))
    return (*named, *_lints(text, path))


def _in_statement(statement: Statement, path: str, labels: tuple[str, ...]) -> Iterator[Occurrence]:
    words = [token.text for token in statement.tokens]
    for index, token in enumerate(statement.tokens):
        name, before = token.text.removeprefix("@"), words[:index]
        if not NAME.fullmatch(name):
            continue
        roles = roles_after(before, statement.within)
        if name != token.text:
            roles = ("list", "label")
        elif before[-1:] == ["("] and words[index + 1 : index + 2] == [":"]:
            roles = ("slot",)
        if not roles:
            continue
        role = roles[-1] if name in labels or roles[-1] == "slot" else roles[0]
        defines = index == 1 and (statement.within == "top" or before == ["slot"])
        where = TextRange(path, token.end - len(name), token.end)
        fact_type = statement.fact_type if role == "slot" else ""
        yield Occurrence(
            "rule" if role in _RULES else role, name, where, defines or role == "type", fact_type
        )


def _in_lexicon(draft: Draft, path: str) -> Iterator[Occurrence]:
    lexicon = draft.loader.lexicon(draft.project.root, path, draft.unsaved).content
    if is_imported(lexicon) and not lexicon.lists:
        return
    text = draft.text(path)
    lines = Lines(text)
    for listed in lexicon.lists:
        if (start := text.find(listed.name, lines.offset_of(listed.at))) >= 0:
            yield Occurrence("list", listed.name, TextRange(path, start, start + len(listed.name)), True)
    yield from (
        Occurrence("label", found[1], TextRange(path, *found.span(1))) for found in _LABEL.finditer(text)
    )
    yield from _lints(text, path)


def _in_settings(text: str) -> Iterator[Occurrence]:
    code = re.sub(r"#.*", lambda comment: " " * len(comment[0]), text)
    for pattern, role, defines in _SETTINGS:
        for part in re.finditer(pattern, code, re.MULTILINE | re.DOTALL):
            for name in NAME.finditer(code, *part.span(1)):
                yield Occurrence(role, name[0], TextRange(CONFIG, *name.span()), defines)


def _lints(text: str, path: str) -> Iterator[Occurrence]:
    for comment in _ALLOW.finditer(text):
        for name in NAME.finditer(text, *comment.span(1)):
            yield Occurrence("lint", name[0], TextRange(path, *name.span()))
