"""What `check` has to say about a change, before it is committed."""

from collections.abc import Collection

from msgspec.structs import replace

from medrules.edits.change import Change
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.project.sources import Sources

# What `check` finds when one line overrules another, as a curator who names a term may well intend.
_OVERRULING = ("term-conflict", "excluded-term")


class Validator:
    """Finds the errors and warnings that changes bring to a profile. Older ones block nothing."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._known: dict[tuple[str, ...], set[tuple[str, str, str]]] = {}

    def __call__(self, change: Change) -> list[Diagnostic]:
        paths = tuple(change.paths)
        found = _findings(change.applied_to(self._sources), paths) if paths else []
        if found and paths not in self._known:
            self._known[paths] = set().union(*map(_identities, _findings(self._sources, paths)))
        return [finding for finding in found if self._known[paths].isdisjoint(_identities(finding))]


def require_valid(change: Change, sources: Sources) -> list[Diagnostic]:
    """The warnings that a curator's direct change brings. An error refuses it."""
    found = [
        replace(finding, severity="warning") if finding.name in _OVERRULING else finding
        for finding in Validator(sources)(change)
    ]
    if errors := [finding for finding in found if finding.severity == "error"]:
        raise MedrulesError(tr("check would fail with this change; nothing was saved"), errors)
    return found


def _findings(sources: Sources, paths: Collection[str]) -> list[Diagnostic]:
    # The lints are slow to import, and most commands that import this module change nothing.
    from medrules.check.run import run_checks

    return [finding for finding in run_checks(sources, edited=paths) if finding.severity != "note"]


def _identities(finding: Diagnostic) -> set[tuple[str, str, str]]:
    """A change may move a finding's line, or edit another part of that line."""
    return {(finding.name, finding.at.path, text) for text in (finding.message, finding.source_line) if text}
