"""The Rules page: one file's text, and what the text being typed would do."""

from functools import cache

from msgspec import Struct

from medrules.check.formatting import format_text
from medrules.dsl.keywords import keywords, statement_keywords
from medrules.editing import completion
from medrules.editing.draft import Draft as EditedProject
from medrules.edits import lines
from medrules.edits.change import Change
from medrules.edits.new_files import Kind, create_file
from medrules.messages import tr
from medrules.model.results import AXIS_OF
from medrules.testing.cases import ANSWERS
from medrules.web import files
from medrules.web.api import changes
from medrules.web.checker import Checked
from medrules.web.drafts import Draft
from medrules.web.unsaved import Unsaved
from medrules.web.workbench import Visit


class File(Struct):
    path: str


class Typed(File):
    text: str


class Caret(Typed):
    """`offset` counts code points."""

    offset: int


class Versions(Struct):
    base: str
    mine: str
    theirs: str


class NewFile(Struct):
    kind: Kind
    name: str


def open_file(visit: Visit, file: File) -> object:
    located, pack = files.locate(visit.project, visit.profile, file.path), visit.project.pack_of(file.path)
    return {
        "path": file.path,
        "text": files.read(located, file.path),
        "exists": located.exists(),
        "pack": pack.name if pack else "",
        "words": _words(),
    }


@cache
def _words() -> dict[str, list[str]]:
    """What the editor colours."""
    return {"headers": statement_keywords(), "keywords": keywords(), "values": sorted({*AXIS_OF, *ANSWERS})}


def check(visit: Visit, typed: Typed) -> Checked:
    """The file's own findings and examples."""
    visit.require_editable({typed.path: typed.text})
    workbench = visit.workbench
    return workbench.checker(visit.project, visit.profile, typed.path, typed.text, workbench.loader)


def complete(visit: Visit, caret: Caret) -> object:
    """Each item would replace the last `typed` code points before the caret."""
    visit.require_editable(unsaved := {caret.path: caret.text})
    edited = EditedProject(visit.project, unsaved, visit.workbench.loader, visit.profile)
    offset = min(max(caret.offset, 0), len(caret.text))
    where, items = completion.complete(edited, caret.path, offset)
    return {"typed": offset - where.start, "items": [item._asdict() for item in items]}


def format_file(visit: Visit, typed: Typed) -> str:
    return format_text(typed.text, typed.path)


def merge(visit: Visit, versions: Versions) -> object:
    text, clashes = lines.keep_both(versions.base, versions.mine, versions.theirs)
    return {"text": text, "clashes": clashes, "diff": lines.diff("", versions.base, versions.theirs)}


def save(visit: Visit, unsaved: Unsaved) -> object:
    """For a pack's file, `overrides` is the project's file to show next, if the edit goes into one."""
    path, own_path = unsaved.path, visit.project.own_path(unsaved.path)
    change = files.saving(visit.project, visit.profile, path, unsaved.base, unsaved.text)
    said = [tr("wrote {path}", path=written) for written in change.paths]
    if own_path != path and said:
        said.append(tr("{path} is part of a pack and stays as it is: your own files override it", path=path))
    overrides = own_path if own_path != path and own_path in change.paths else ""
    return {"draft": changes.offer(visit, Draft(change, "save", path, said)), "overrides": overrides}


def create(visit: Visit, new: NewFile) -> object:
    change = Change(visit.project)
    path = create_file(change, visit.profile, new.kind, new.name)
    said = [tr("created {path}, which profile {profile} reads", path=path, profile=visit.profile)]
    return changes.offer(visit, Draft(change, "create", path, said))
