"""Silencing findings: `# allow:` comments, and `[lint]` in medrules.toml."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from medrules.check.lint import Lint
from medrules.check.profile import CheckedProfile
from medrules.model.diagnostics import Diagnostic, Location

_ALLOW = re.compile(r"#\s*allow(-file)?\s*[:：]\s*([A-Za-z0-9-]+(?:\s*[,，、]\s*[A-Za-z0-9-]+)*)")


class Allowance(NamedTuple):
    """One lint named in a comment, and the lines that the comment covers."""

    name: str
    at: Location
    lines: range


def allowances(profile: CheckedProfile, path: str) -> list[Allowance]:
    key = allowances, path
    if key not in profile.results:
        profile.results[key] = list(_read(profile.lines(path), path)) if _may_have_any(profile, path) else []
    found: list[Allowance] = profile.results[key]
    return found


def is_off(profile: CheckedProfile, lint: Lint) -> bool:
    return not {lint.code, lint.name}.isdisjoint(profile.loaded.project.config.lint.ignore)


def is_silenced(profile: CheckedProfile, lint: Lint, finding: Diagnostic) -> bool:
    """A finding with several places is silenced from any of them."""
    names = {lint.code, lint.name}
    per_file = profile.loaded.project.config.lint.per_file
    for at in (finding.at, *finding.related):
        path = profile.loaded.project.own_path(at.path)
        if any(fnmatchcase(path, files) and names.intersection(off) for files, off in per_file.items()):
            return True
        if any(
            allowance.name in names and at.line in allowance.lines
            for allowance in allowances(profile, at.path)
        ):
            return True
    return False


def _may_have_any(profile: CheckedProfile, path: str) -> bool:
    """A look at the bytes, which spares decoding every lexicon. UTF-16 has a zero byte beside each letter."""
    return path in profile.loaded.overlay or (
        b"allow" in (profile.loaded.project.root / path).read_bytes().replace(b"\0", b"")
    )


def _read(lines: list[str], path: str) -> Iterator[Allowance]:
    for index, line in enumerate(lines):
        if "allow" in line and (found := _ALLOW.search(line)):
            covered = range(len(lines) + 1) if found[1] else _block(lines, index)
            for name in re.finditer(r"[A-Za-z0-9-]+", found[2]):
                yield Allowance(
                    name[0], Location(path, index + 1, found.start(2) + name.start() + 1), covered
                )


def _block(lines: list[str], index: int) -> range:
    """The first line of code at or after `index`, with the lines indented under it."""
    code = (at for at in range(index, len(lines)) if lines[at].strip()[:1] not in ("", "#"))
    first = next(code, index)
    after = next((at for at in code if _indent(lines[at]) <= _indent(lines[first])), len(lines))
    return range(first + 1, after + 1)


def _indent(line: str) -> int:
    margin = line[: len(line) - len(line.lstrip())]
    return len(margin.replace("\u3000", "  ").expandtabs(4))
