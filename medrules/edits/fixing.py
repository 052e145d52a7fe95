"""Applying the fixes that findings carry."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from medrules.check.load_errors import root_causes
from medrules.check.run import run_checks
from medrules.edits.change import Change
from medrules.model.diagnostics import Diagnostic, Fix
from medrules.project.config import Project
from medrules.project.lock import project_lock
from medrules.project.sources import Sources, load_sources

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|$)")
# One fix can uncover the next, as a statement reports only its first syntax error.
_MAX_ROUNDS = 50


def fix_project(project: Project, profile: str, edited: Collection[str] | None = None) -> list[Diagnostic]:
    """Make the safe fixes in the profile's files, or in those of `edited`, and return what they mended."""
    mended: list[Diagnostic] = []
    with project_lock(project):
        sources = load_sources(project, profile)
        for _ in range(_MAX_ROUNDS):
            findings = _fixable(root_causes(sources), edited) or _fixable(
                run_checks(sources, edited=edited), edited
            )
            sources, done = _apply(sources, findings)
            if not done:
                break
            mended += done
        change = Change(project)
        for path, text in sources.overlay.items():
            change.set_text(path, text)
        change.commit()
    return mended


def apply_fixes(text: str, fixes: Iterable[Fix]) -> tuple[str, list[Fix]]:
    """The text after those of `fixes` that still fit it, and which they were. A line left empty goes."""
    lines = [list(found.groups()) for found in _LINE.finditer(text)]
    done: list[Fix] = []
    for fix in sorted(set(fixes), key=lambda fix: (fix.at, -len(fix.new), fix.new), reverse=True):
        line, start = lines[fix.at.line - 1], fix.at.column - 1
        end = start + len(fix.old)
        overlaps = done and done[-1].at.line == fix.at.line and done[-1].at.column <= end
        if line[0][start:end] == fix.old and not overlaps:
            line[0] = line[0][:start] + fix.new + line[0][end:]
            line[1] *= bool(line[0])
            done.append(fix)
    return "".join(part for line in lines for part in line), done


def _fixable(findings: list[Diagnostic], edited: Collection[str] | None) -> list[Diagnostic]:
    return [
        finding for finding in findings if finding.fix and (edited is None or finding.fix.at.path in edited)
    ]


def _apply(sources: Sources, findings: list[Diagnostic]) -> tuple[Sources, list[Diagnostic]]:
    by_path: dict[str, dict[Fix, Diagnostic]] = defaultdict(dict)
    for finding in findings:
        if finding.fix and _is_own(sources.project, finding.fix.at.path):
            by_path[finding.fix.at.path][finding.fix] = finding
    mended = []
    for path, fixes in by_path.items():
        text, done = apply_fixes(sources.text(path), fixes)
        changed = sources.reload(overlay={**sources.overlay, path: text})
        if done and _unreadable(changed, path) <= _unreadable(sources, path):
            sources = changed
            mended += [fixes[fix] for fix in done]
    return sources, mended


def _is_own(project: Project, path: str) -> bool:
    return project.holds(path) and not project.pack_of(path)


def _unreadable(sources: Sources, path: str) -> int:
    return sum(
        problem.at.path == path and problem.name in ("syntax", "invalid-lexicon")
        for problem in sources.diagnostics
    )
