"""Formatting files, with proof that each still means what it did."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from medrules.check.project_files import listed_files, load_files
from medrules.dsl.format import format_rules
from medrules.dsl.parser import parse_rules
from medrules.files.encoding import decode
from medrules.lexicon.edit import edited_bytes
from medrules.lexicon.format import format_lexicon
from medrules.lexicon.model import Lexicon
from medrules.lexicon.reader import parse_lexicon
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.project.cache import cached, digest
from medrules.project.config import Project
from medrules.text.lines import split_lines

_LEXICONS = (".yaml", ".yml")
_PLACES = ("at", "line")


class Formatted(NamedTuple):
    """`data` is None where the file is in form, or has `problems` and so is left alone."""

    path: Path
    name: str
    before: str = ""
    after: str = ""
    data: bytes | None = None
    problems: tuple[Diagnostic, ...] = ()


def format_text(text: str, path: str, lexicon: Lexicon | None = None) -> str:
    """A rule file or, by its suffix, a lexicon in the standard layout, with the line ends that it had.

    `lexicon` saves parsing it. Raises MedrulesError if the text has a syntax error.
    """
    if lexicon or path.lower().endswith(_LEXICONS):
        lexicon = lexicon or parse_lexicon(text, path)
        _require_readable(text, path, lexicon.diagnostics)
        new, before, after = format_lexicon(text, lexicon)
        same = before == after or _meaning(parse_lexicon(before, path)) == _meaning(
            parse_lexicon(after, path)
        )
    else:
        rules = parse_rules(text, path)
        _require_readable(text, path, rules.diagnostics)
        new = format_rules(text)
        same = new == text or _meaning(rules) == _meaning(parse_rules(new, path))
    if not same:
        problem = Diagnostic(
            "syntax", tr("this layout cannot be changed safely"), Location(path), tr("simplify its YAML")
        )
        raise MedrulesError(tr("cannot format {path}", path=path), [problem])
    ending = re.search(r"\r\n|\n", text)
    return new.replace("\n", ending[0]) if ending else new


def format_files(project: Project, paths: Sequence[Path] = ()) -> Iterator[Formatted]:
    """What formatting would do to each of `paths`, or else to the files of every profile. Writes nothing."""
    rules, lexicons = listed_files(project)
    names = {
        (project.root / name).resolve(): name for name in (*rules, *lexicons) if not project.pack_of(name)
    }
    chosen = [file.resolve() for given in paths for file in _under(given, names)] if paths else list(names)
    packs = [project.root / layer.prefix for layer in project.layers[1:]]
    for path in dict.fromkeys(path for path in chosen if not any(map(path.is_relative_to, packs))):
        name = names.get(path, str(path))
        yield _format_file(path, name, project if name in lexicons else None)


def _under(path: Path, names: dict[Path, str]) -> list[Path]:
    if path.is_dir():
        # Only the project says which YAML files are lexicons.
        folder = path.resolve()
        return sorted({*folder.rglob("*.rules"), *(file for file in names if file.is_relative_to(folder))})
    path.stat()
    if path.resolve() not in names and path.suffix.lower() not in (".rules", *_LEXICONS):
        raise MedrulesError(tr("{path} is neither a rule file (.rules) nor a lexicon (.yaml)", path=path))
    return [path]


def _format_file(path: Path, name: str, lexicon_of: Project | None) -> Formatted:
    """A project's lexicon is parsed through the cache, which also remembers the files that are in form."""
    data = path.read_bytes()

    @cache
    def formatted() -> Formatted:
        lexicon = load_files(lexicon_of, [], [name]).lexicons[0] if lexicon_of else None
        try:
            before = decode(data, name)
            after = format_text(before, name, lexicon)
        except MedrulesError as error:
            return Formatted(path, name, problems=error.diagnostics)
        if after == before:
            return Formatted(path, name)
        return Formatted(path, name, before, after, edited_bytes(data, name, lambda _: after))

    in_form = cached(
        digest(b"fmt", name.encode(errors="replace"), data),
        bool,
        lambda: formatted() == Formatted(path, name),
    )
    return Formatted(path, name) if in_form else formatted()


def _require_readable(text: str, path: str, problems: Sequence[Diagnostic]) -> None:
    if problems:
        lines = split_lines(text)
        shown = (
            replace(problem, source_line="".join(lines[problem.at.line - 1 : problem.at.line]))
            for problem in problems
        )
        raise MedrulesError(tr("cannot format {path} until it is mended", path=path), shown)


def _meaning(node: object) -> object:
    """A parsed file without its places."""
    if isinstance(node, Struct):
        return type(node), {
            name: _meaning(value) for name, value in asdict(node).items() if name not in _PLACES
        }
    return [_meaning(item) for item in node] if isinstance(node, list | tuple) else node
