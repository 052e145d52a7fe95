"""Which files are a project's rule files and lexicons, whatever its patterns take in."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from medrules.files.encoding import decode
from medrules.files.guard import is_within
from medrules.messages import deferred, tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.cache import cached, digest
from medrules.project.config import CONFIG, PACKS, PRIVATE, Project

RULE_SUFFIXES = (".rules",)
LEXICON_SUFFIXES = (".yaml", ".yml")
COHORTS = ("cohorts/*.yaml", "cohorts/*.yml")
# What a project holds besides the files that its profiles list.
_FIXTURES = (
    *(CONFIG, PRIVATE, PACKS, ".git", ".gitignore"),
    *("review/decisions.jsonl", "review/.gitattributes", "lexicons/imported/baseline"),
)


def rule_paths(project: Project, patterns: tuple[str, ...], extra: tuple[str, ...] = ()) -> list[str]:
    """As `Project.files`, but a note among them raises before any of it can be quoted or cached."""
    return _of_kind(
        project, project.files(patterns, extra), deferred("rule file"), RULE_SUFFIXES, _count_rules
    )


def lexicon_paths(project: Project, patterns: tuple[str, ...], extra: tuple[str, ...] = ()) -> list[str]:
    """The same for lexicons."""
    return _of_kind(
        project, project.files(patterns, extra), deferred("lexicon"), LEXICON_SUFFIXES, _count_entries
    )


def is_project_file(project: Project, path: Path) -> bool:
    """Whether any profile reads `path`, or would once it exists, or medrules keeps it for the project."""
    names = list(_FIXTURES)
    inside = (path.resolve().relative_to(project.root).as_posix(),) if project.holds(path) else ()
    for profile in project.config.profiles.values():
        for pattern in (*profile.rules, *profile.lexicons, *profile.cases, *COHORTS):
            # A fault in one profile does not stop commands that use another.
            with suppress(MedrulesError):
                names += project.files((pattern.removeprefix("!"),), inside)
    return any(is_within(path, project.root / name) for name in names)


def _of_kind(
    project: Project, paths: list[str], kind: str, suffixes: tuple[str, ...], count: Callable[[str], int]
) -> list[str]:
    """A file with another suffix, or a link to one, counts only if it parses and defines something."""

    def is_of_kind(path: str) -> bool:
        file = project.root / path
        if file.resolve().suffix.lower() in suffixes or not file.exists():
            return True
        data = file.read_bytes()
        try:
            return cached(digest(kind.encode(), data), bool, lambda: count(decode(data, path)) > 0)
        except MedrulesError:
            hint = tr(
                "narrow the pattern; if it is one, end its name with {suffixes} to see its faults",
                suffixes=suffixes[0],
            )
            raise project.error(tr("{path} is not a {kind}", path=path, kind=tr(kind)), path, hint) from None

    return list(filter(is_of_kind, paths))


# The parsers are slow to import, and most projects never need them here.
def _count_rules(text: str) -> int:
    from medrules.dsl.parser import parse_rules

    parsed = parse_rules(text, "")
    if parsed.diagnostics:
        raise MedrulesError("not a rule file")
    return len(parsed.rules) + len(parsed.lists) + len(parsed.patterns)


def _count_entries(text: str) -> int:
    from medrules.lexicon.reader import parse_lexicon

    parsed = parse_lexicon(text, "")
    if parsed.diagnostics:
        raise MedrulesError("not a lexicon")
    return len(parsed.concepts) + len(parsed.lists) + bool(parsed.folding or parsed.source or parsed.label)
