"""The changes that were made in this copy of a project, each with what it takes to undo it."""

import getpass
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Final, Literal

import msgspec
from msgspec import Struct

from medrules.edits.change import Change, Conflict
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project import journal
from medrules.project.config import PRIVATE, Project
from medrules.project.lock import project_lock

Action = Literal[
    "save", "create", "add", "edit", "remove", "exclude", "include", "test", "import", "upgrade", "undo"
]

# How many changes are remembered. An upgrade is remembered for good.
KEPT: Final = 200
FOLDER: Final = f"{PRIVATE}/changes"


class Entry(Struct, frozen=True):
    """`subject` is the term, file or pack that the change was about. An undo has that of what it `undoes`."""

    number: int
    when: datetime
    who: str
    action: Action
    subject: str
    paths: list[str]
    undoes: int = 0


def user() -> str:
    """Empty if the system does not say."""
    try:
        return os.environ.get("MEDRULES_REVIEWER") or getpass.getuser()
    except (KeyError, OSError):
        return ""


def commit(change: Change, action: Action, subject: str, who: str = "", undoes: int = 0) -> Entry | None:
    """Commit `change` and its entry together. A change of nothing gets no entry, unless it is an undo."""
    project = change.project
    with project_lock(project):
        if not (change.paths or undoes):
            change.commit()
            return None
        number = max(_numbers(project), default=0) + 1
        entry = Entry(number, datetime.now(UTC), who or user(), action, subject, change.paths, undoes)
        packed = zlib.compress(msgspec.msgpack.encode(change.versions()), 1)
        recorded = change.copy()
        recorded.set_bytes(_versions_path(number), packed)
        recorded.set_bytes(_entry_path(number), msgspec.json.encode(entry))
        for old in _entries(project, (old for old in _numbers(project) if old <= number - KEPT)):
            if old.action != "upgrade":
                recorded.set_bytes(_entry_path(old.number), None)
                recorded.set_bytes(_versions_path(old.number), None)
        recorded.commit()
        return entry


def entries(project: Project) -> list[Entry]:
    """The newest first."""
    return _entries(project, _numbers(project))


def undone(history: Iterable[Entry]) -> set[int]:
    """The numbers of the changes that are not in force. Undoing an undo puts its change back."""
    numbers: set[int] = set()
    for entry in history:
        if entry.undoes and entry.number not in numbers:
            numbers.add(entry.undoes)
    return numbers


def find(project: Project, number: int) -> Entry:
    if not (found := _entries(project, [number])):
        raise MedrulesError(tr("the history no longer has this change"))
    return found[0]


def change_of(project: Project, entry: Entry) -> Change:
    path = _versions_path(entry.number)
    try:
        packed = zlib.decompress((project.root / path).read_bytes())
        return Change.recorded(project, msgspec.msgpack.decode(packed, type=journal.Versions))
    except (FileNotFoundError, zlib.error, msgspec.DecodeError):
        raise MedrulesError(tr("{path} is damaged, so this change cannot be undone", path=path)) from None


def undoing(project: Project, entry: Entry) -> Change:
    """The change that takes `entry` back, and keeps what was done to other lines since."""
    if entry.number in undone(entries(project)):
        raise MedrulesError(tr("this change has been undone already"))
    try:
        return change_of(project, entry).inverse()
    except Conflict as error:
        raise MedrulesError(
            tr(
                "{path} has been edited since, where taking this change back would lose the edit: "
                "undo that edit first; nothing was changed",
                path=error.path,
            )
        ) from None


def undo(project: Project, entry: Entry, who: str = "") -> Entry | None:
    with project_lock(project):
        return commit(undoing(project, entry), "undo", entry.subject, who, entry.number)


def _numbers(project: Project) -> list[int]:
    names = (file.stem for file in project.root.glob(f"{FOLDER}/*.json"))
    return sorted((int(name) for name in names if name.isdecimal()), reverse=True)


def _entries(project: Project, numbers: Iterable[int]) -> list[Entry]:
    """A damaged entry is left out, as it must not keep anyone from saving."""
    found = []
    for number in numbers:
        with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
            found.append(msgspec.json.decode((project.root / _entry_path(number)).read_bytes(), type=Entry))
    return found


def _entry_path(number: int) -> str:
    return f"{FOLDER}/{number:06}.json"


def _versions_path(number: int) -> str:
    return f"{FOLDER}/{number:06}.versions"
