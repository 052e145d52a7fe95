"""Running the lints over a profile."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from pathlib import PurePosixPath

from msgspec.structs import replace

from medrules.check.lint import Lint
from medrules.check.lints import LINTS
from medrules.check.load_errors import root_causes
from medrules.check.profile import CheckedProfile
from medrules.check.silence import is_off, is_silenced
from medrules.engine import Extractor
from medrules.model.diagnostics import Diagnostic, Location
from medrules.model.documents import Document
from medrules.project.config import bundled_root
from medrules.project.sources import Sources
from medrules.text.lines import split_lines


def run_checks(
    sources: Sources,
    *,
    edited: Collection[str] | None = None,
    corpus: Iterable[Document] | None = None,
    imported: bool = False,
    thorough: bool = True,
    extractor: Extractor | None = None,
    checkpoint: Callable[[], None] = lambda: None,
) -> list[Diagnostic]:
    """Every finding that is not silenced, the loader's errors included, in order of place.

    With `edited`, paths relative to the project, only what those files can affect is run, and only findings
    that involve them are returned, besides errors that keep the profile from loading. `corpus` turns on the
    lints that need text. `imported` also examines imported dictionaries, whose findings are notes.

    The rest is for editors. Without `thorough`, what takes a trial of every word or example is left out.
    `extractor` is one of `without_errors(sources)`, if the caller has it. `checkpoint` is called often, and
    may raise to give up a check that a later edit has made useless.
    """
    profile = CheckedProfile(
        sources,
        edited,
        corpus,
        with_imported=imported,
        thorough=thorough,
        extractor=extractor,
        checkpoint=checkpoint,
    )
    found = root_causes(sources)
    for lint in LINTS.values():
        checkpoint()
        if _applies(profile, lint):
            found += _findings(profile, lint)
    return sorted(dict.fromkeys(found), key=lambda finding: (finding.at, finding.name, finding.message))


def _applies(profile: CheckedProfile, lint: Lint) -> bool:
    if lint.reads == "corpus" and profile.corpus is None:
        return False
    return not is_off(profile, lint) and (lint.reads != "rules" or profile.rules_changed)


def _findings(profile: CheckedProfile, lint: Lint) -> Iterator[Diagnostic]:
    for finding in lint.find(profile) if lint.find else ():
        places = [finding.at, *finding.related]
        examined = [at for at in places if profile.examines(at.path)]
        if finding.at.path in profile.skipped or not examined or is_silenced(profile, lint, finding):
            continue
        # What lies wholly in a pack is for its makers, unless a curator is editing that file.
        in_packs = profile.edited is None and all(profile.loaded.project.pack_of(at.path) for at in places)
        if in_packs and finding.severity != "error":
            continue
        if finding.at.path in profile.imported:
            finding = replace(finding, severity="note", fix=None)
        elif finding.fix and profile.loaded.project.pack_of(finding.fix.at.path):
            finding = replace(finding, fix=None)
        # Of the places of a conflict, lead with the line that the curator wrote.
        at = min(examined, key=lambda at: _likely_shipped(profile, at)) if examined[1:] else examined[0]
        related = tuple(place for place in places if place != at)
        yield replace(finding, at=at, related=related, source_line=profile.line(at))


def _likely_shipped(profile: CheckedProfile, at: Location) -> int:
    """2 for a shipped line, and 1 for another in a shipped folder, as an earlier release may have left it."""
    if profile.loaded.project.packs:
        return 2 * bool(profile.loaded.project.pack_of(at.path))
    if profile.line(at) in _shipped_lines(at.path):
        return 2
    folder = PurePosixPath(at.path).parent
    return len(folder.parts) == 2 and (bundled_root() / folder).is_dir()


@cache
def _shipped_lines(path: str) -> frozenset[str]:
    file = bundled_root() / path
    shipped = file.is_file() and file.resolve().is_relative_to(bundled_root())
    return frozenset(split_lines(file.read_text(encoding="utf-8", errors="replace")) if shipped else ())
