"""What the commands do, as functions. Each imports its part when it is called, to keep the start quick."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from medrules.engine import Extractor
from medrules.model.diagnostics import Diagnostic
from medrules.model.documents import Document
from medrules.project.config import find_project
from medrules.project.sources import load_sources

if TYPE_CHECKING:
    from medrules.evaluate.scores import Scores
    from medrules.exchange.curate import Edit
    from medrules.exchange.exports.run import ExportReport
    from medrules.exchange.imports.base import Options
    from medrules.exchange.imports.update import ImportReport
    from medrules.exchange.search import Hit, Mode
    from medrules.propose.model import Proposal
    from medrules.testing.differences import Differences
    from medrules.testing.run import Results

AnyPath = str | PathLike[str]


def load(project: AnyPath | None = None, profile: str = "default") -> Extractor:
    """Compile a profile of `project`, else of the nearest project upward, else of the bundled one."""
    return Extractor(load_sources(find_project(project), profile))


def check_project(
    project: AnyPath | None = None, profile: str = "default", *, unsaved: Mapping[str, str] | None = None
) -> list[Diagnostic]:
    """The faults of a profile. With `unsaved`, texts by path, those that concern these texts."""
    from medrules.check.run import run_checks

    sources = load_sources(find_project(project), profile, dict(unsaved or {}))
    return run_checks(sources, edited=list(unsaved) if unsaved else None)


def run_tests(extractor: Extractor, more_cases: Iterable[AnyPath] = ()) -> Results:
    """Run the profile's examples and case files, and the case files in `more_cases`."""
    from medrules.testing import run

    return run.run_tests(extractor, None, list(map(Path, more_cases)))


def score(extractor: Extractor, gold: Iterable[Document]) -> Scores:
    """Score an extractor on documents from `read_gold`."""
    from medrules.evaluate import scores

    documents = list(gold)
    if any(document.gold is None for document in documents):
        raise ValueError("score needs labelled documents: read them with read_gold")
    found = extractor.pipe(document.text for document in documents)
    return scores.score(documents, found, extractor.sources.labels)


def compare(before: Extractor, after: Extractor, documents: Iterable[Document]) -> Differences:
    """What changes from one version of a project to another, under the edit that caused it."""
    from medrules.testing import differences

    return differences.compare(before, after, documents)


def propose_terms(extractor: Extractor, documents: Iterable[Document], *, top: int = 100) -> list[Proposal]:
    """The best proposals for the lexicon. Nothing is queued or written."""
    from medrules.propose.bootstrap import propose

    return propose(extractor, documents, top=top).proposals


def search_terms(
    query: str,
    mode: Mode = "any",
    *,
    limit: int | None = 20,
    project: AnyPath | None = None,
    profile: str = "default",
) -> list[Hit]:
    """Concepts by a term, a reading, an id or a code, the best first."""
    from medrules.exchange.search import open_catalogue, search

    return search(open_catalogue(load_sources(find_project(project), profile)), query, mode, limit)


def add_term(
    term: str,
    *,
    variant_of: str | None = None,
    codes: Mapping[str, str] | None = None,
    label: str | None = None,
    project: AnyPath | None = None,
    profile: str = "default",
) -> list[Edit]:
    """Write a concept, or a variant of one, to the local lexicon. Load again to extract with it."""
    from medrules.exchange import curate

    return curate.add_term(
        find_project(project), term, variant_of=variant_of, codes=codes, label=label, profile=profile
    )


def import_dictionary(
    path: AnyPath,
    kind: str,
    options: Options | None = None,
    *,
    project: AnyPath | None = None,
    profile: str = "default",
) -> ImportReport:
    """Write or update the lexicon of a dictionary. `kind` is as for `medrules import --as`."""
    from medrules.exchange.imports import update

    return update.import_dictionary(find_project(project), [Path(path)], kind, options, profile)


def export_lexicons(
    kind: str, *, project: AnyPath | None = None, profile: str = "default"
) -> tuple[bytes, ExportReport]:
    """The content of the file, and what it leaves out. `kind` is as for `medrules export --as`."""
    from medrules.exchange.exports import run

    return run.export_lexicons(load_sources(find_project(project), profile), kind)
