"""Running the lints over a profile."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from medrules.check.lint import Lint
from medrules.check.lints import LINTS
from medrules.check.silence import is_off, is_silenced
from medrules.check.sound import root_causes
from medrules.check.subject import Subject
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
) -> list[Diagnostic]:
    """Every finding that is not silenced, the loader's errors included, in order of place.

    With `edited`, paths relative to the project, only what those files can affect is run, and only findings
    that involve them are returned, besides errors that keep the profile from loading. `corpus` turns on the
    lints that need text. `imported` also examines imported dictionaries, whose findings are notes.
    """
    subject = Subject(sources, edited, corpus, imported)
    found = root_causes(sources)
    for lint in LINTS.values():
        if _applies(subject, lint):
            found += _findings(subject, lint)
    # Analyses point back at their subject, and would wait with its engines for a long collection.
    subject.memo.clear()
    return sorted(dict.fromkeys(found), key=lambda finding: (finding.at, finding.name, finding.message))


def _applies(subject: Subject, lint: Lint) -> bool:
    if lint.reads == "corpus" and subject.corpus is None:
        return False
    return not is_off(subject, lint) and (lint.reads != "rules" or subject.rules_changed)


def _findings(subject: Subject, lint: Lint) -> Iterator[Diagnostic]:
    for finding in lint.find(subject) if lint.find else ():
        places = [finding.at, *finding.related]
        mine = [at for at in places if subject.examines(at.path)]
        if finding.at.path in subject.passed_over or not mine or is_silenced(subject, lint, finding):
            continue
        if finding.at.path in subject.imported:
            finding = replace(finding, severity="note", fix=None)
        # Of the places of a conflict, lead with the line that the curator wrote.
        at = next((at for at in mine if not _is_shipped(subject, at)), mine[0]) if mine[1:] else mine[0]
        related = tuple(place for place in places if place != at)
        yield replace(finding, at=at, related=related, source_line=subject.line(at))


def _is_shipped(subject: Subject, at: Location) -> bool:
    return subject.line(at) in _shipped_lines(at.path)


@cache
def _shipped_lines(path: str) -> frozenset[str]:
    file = bundled_root() / path
    shipped = file.is_file() and file.resolve().is_relative_to(bundled_root())
    return frozenset(split_lines(file.read_text(encoding="utf-8", errors="replace")) if shipped else ())
