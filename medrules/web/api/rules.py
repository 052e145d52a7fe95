"""The Rules page: one file's text, and what a draft of it would do."""

from msgspec import Struct

from medrules.check.formatting import format_text
from medrules.check.load_errors import root_causes
from medrules.check.run import run_checks
from medrules.edits import lines
from medrules.model.diagnostics import MedrulesError
from medrules.project.sources import Sources
from medrules.testing.differences import compare
from medrules.testing.outcomes import FAILED, Outcome
from medrules.testing.run import run_tests
from medrules.web import files
from medrules.web.api.excerpts import side_by_side
from medrules.web.workbench import Visit

_CHANGES = 100


class File(Struct):
    path: str


class Draft(File):
    """`base` is the text that the edit started from."""

    base: str
    text: str


def open_file(visit: Visit, file: File) -> object:
    text = files.read(files.locate(visit.project, visit.profile, file.path), file.path)
    kind = files.listed(visit.project, visit.profile, (file.path,))[file.path]
    pack = visit.project.pack_of(file.path)
    return {"path": file.path, "kind": kind, "text": text, "pack": pack.name if pack else ""}


def check(visit: Visit, draft: Draft) -> object:
    """The file's own findings and examples."""
    sources = visit.drafted({draft.path: draft.text})
    found = run_checks(sources, edited=[draft.path])
    try:
        examples = run_tests(visit.extractor(sources), only=[draft.path]).outcomes
    except MedrulesError as error:
        examples = []
        found += [problem for problem in error.diagnostics if problem.at not in {known.at for known in found}]
    return {"findings": found, "examples": examples}


def broken(visit: Visit, draft: Draft) -> list[Outcome]:
    """The tests, in any file, that fail with the draft and did not before."""

    def failing(sources: Sources) -> list[Outcome]:
        return [
            outcome for outcome in run_tests(visit.extractor(sources)).outcomes if outcome.status == FAILED
        ]

    now = failing(visit.drafted({draft.path: draft.text}))
    before = (
        {(outcome.name, outcome.text, outcome.expected) for outcome in failing(visit.saved)} if now else set()
    )
    return [outcome for outcome in now if (outcome.name, outcome.text, outcome.expected) not in before]


def format_file(visit: Visit, draft: Draft) -> str:
    return format_text(draft.text, draft.path)


def diff(visit: Visit, draft: Draft) -> object:
    errors = root_causes(visit.drafted({draft.path: draft.text}))
    return {"diff": lines.diff(draft.path, draft.base, draft.text), "errors": errors}


def effect(visit: Visit, draft: Draft) -> object:
    """What saving would change in the loaded documents, with a share of the examples for each edit."""
    before, after = map(visit.extractor, (visit.saved, visit.drafted({draft.path: draft.text})))
    result = compare(before, after, visit.workbench.documents)
    changes = [change for group in result.groups for change in group.changes]
    share = max(_CHANGES // max(len(result.groups), 1), 1)
    shown = [change for group in result.groups for change in group.changes[:share]][:_CHANGES]
    return {
        "documents": result.documents,
        "changed": len(
            {change.document for change in changes} | {change.document for change in result.facts}
        ),
        "total": len(changes) + len(result.facts),
        "counts": result.counts | ({"facts": len(result.facts)} if result.facts else {}),
        "facts": [
            {
                "document": change.document,
                "text": str(change.where),
                "before": change.before,
                "after": change.after,
            }
            for change in result.facts[:_CHANGES]
        ],
        "scores": result.scores,
        "changes": [
            side_by_side(change.where, before=change.before, after=change.after)
            | {"kind": change.kind, "document": change.document, "verdict": change.verdict}
            for change in shown
        ],
    }


def save(visit: Visit, draft: Draft) -> object:
    """For a pack's file, `overrides` is the project's file to show next, if the edit went into one."""
    written = files.save(visit.project, visit.profile, draft.path, draft.base, draft.text)
    own_path = visit.project.own_path(draft.path)
    if own_path == draft.path:
        return None
    return {"written": written, "overrides": own_path if own_path in written else ""}
