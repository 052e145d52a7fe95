"""The Rules page: one file's text, and what a draft of it would do."""

from msgspec import Struct

from medrules.check.formatting import format_text
from medrules.check.load_errors import root_causes
from medrules.check.run import run_checks
from medrules.edits import lines
from medrules.model.diagnostics import MedrulesError
from medrules.testing.outcomes import Outcome
from medrules.testing.run import run_tests
from medrules.web import effects, files
from medrules.web.workbench import Visit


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
    extractor = visit.extractor(sources)
    found = run_checks(sources, edited=[draft.path], extractor=extractor)
    try:
        examples = run_tests(extractor, only=[draft.path]).outcomes
    except MedrulesError as error:
        examples = []
        found += [problem for problem in error.diagnostics if problem.at not in {known.at for known in found}]
    return {"findings": found, "examples": examples}


def broken(visit: Visit, draft: Draft) -> list[Outcome]:
    return effects.broken(visit, visit.drafted({draft.path: draft.text}))


def format_file(visit: Visit, draft: Draft) -> str:
    return format_text(draft.text, draft.path)


def diff(visit: Visit, draft: Draft) -> object:
    errors = root_causes(visit.drafted({draft.path: draft.text}))
    return {"diff": lines.diff(draft.path, draft.base, draft.text), "errors": errors}


def effect(visit: Visit, draft: Draft) -> object:
    return effects.effect(visit, visit.drafted({draft.path: draft.text}), visit.workbench.documents)


def save(visit: Visit, draft: Draft) -> object:
    """For a pack's file, `overrides` is the project's file to show next, if the edit went into one."""
    written = files.save(
        visit.project, visit.profile, draft.path, draft.base, draft.text, visit.workbench.reviewer
    )
    own_path = visit.project.own_path(draft.path)
    if own_path == draft.path:
        return None
    return {"written": written, "overrides": own_path if own_path in written else ""}
