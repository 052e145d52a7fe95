"""The way of every change: it is drafted and shown, tried on the tests and the notes, and then committed."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from medrules.edits import history, lines
from medrules.edits.change import Change, is_text
from medrules.files.encoding import decode
from medrules.messages import tr
from medrules.model.documents import Document
from medrules.project.config import PACKS
from medrules.project.sources import Sources, load_sources
from medrules.testing.outcomes import Outcome
from medrules.upgrade.plan import copy_after
from medrules.web import effects, regressions
from medrules.web.api.notes import require_short
from medrules.web.drafts import Draft
from medrules.web.workbench import Visit

_DIFF_LINES = 60


class Which(Struct):
    id: str


class WithNote(Which):
    note: str = ""


def offer(visit: Visit, draft: Draft) -> object:
    """What a page shows of a draft. It has no `id` if there is nothing to save."""
    visit.project.require_writable()
    is_empty = not (draft.change.paths or draft.write)
    return {
        "id": "" if is_empty else visit.workbench.drafts.hold(draft),
        "action": draft.action,
        "subject": draft.subject,
        "said": draft.said,
        "warnings": draft.warnings,
        "files": shown_files(draft.change),
    }


def shown_files(change: Change) -> list[object]:
    """The project's own files come first, and only they have a diff."""
    files: list[object] = []
    for path, versions in sorted(change.versions().items(), key=lambda pair: _is_in_pack(pair[0])):
        rows = []
        if is_text(path) and not _is_in_pack(path):
            rows = lines.diff(path, *(decode(data or b"", path) for data in versions)).split("\n")
        diff, omitted = "\n".join(rows[:_DIFF_LINES]), len(rows[_DIFF_LINES:])
        files.append({"path": path, "diff": diff, "omitted": omitted})
    return files


def tests(visit: Visit, which: Which) -> list[Outcome]:
    draft = visit.workbench.drafts.get(which.id)
    with _after(visit, draft.change) as after:
        return regressions.broken(visit, after)


def effect(visit: Visit, asked: WithNote) -> object:
    require_short(asked.note)
    documents = visit.workbench.documents
    if asked.note.strip() and all(document.text != asked.note for document in documents):
        documents = [Document(tr("your note"), asked.note), *documents]
    with _after(visit, visit.workbench.drafts.get(asked.id).change) as after:
        return effects.effect(visit, after, documents)


def commit(visit: Visit, which: Which) -> object:
    """`entry` is the change's number in the history."""
    draft = visit.workbench.drafts.get(which.id)
    if draft.write:
        entry = draft.write()
    else:
        entry = history.commit(draft.change, draft.action, draft.subject, visit.workbench.reviewer)
    visit.workbench.drafts.drop(which.id)
    return {"entry": entry.number if entry else 0}


def moves_packs(change: Change) -> bool:
    return any(map(_is_in_pack, change.paths))


@contextmanager
def _after(visit: Visit, change: Change) -> Iterator[Sources]:
    if moves_packs(change):
        with copy_after(change) as copy:
            yield load_sources(copy, visit.profile)
    else:
        yield change.applied_to(visit.saved)


def _is_in_pack(path: str) -> bool:
    return path.startswith(f"{PACKS}/")
