"""Text that was typed in the editor and not yet saved, kept in the project's private folder.

A version is named by its content, and only the tab that has a later one removes it. So two tabs never
overwrite each other's text.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from medrules.edits import history
from medrules.files.atomic import write_atomically
from medrules.model.diagnostics import MedrulesError
from medrules.project.cache import digest
from medrules.project.config import PRIVATE, Project
from medrules.project.private import private_folder
from medrules.web import files


class Unsaved(Struct, frozen=True):
    """`base` is the text that the edit started from."""

    path: str
    base: str
    text: str


class Shelf:
    """One curator's unsaved text in one project. `owner` stands for the two."""

    def __init__(self, project: Project, who: str) -> None:
        self._project = project
        person = _name(who or history.user())
        self._folder = f"unsaved/{person}"
        self.owner = _name(f"{project.root} {person}")

    def edition(self) -> str:
        """Changes if the folder is wiped, which a tab must not take for another tab's saving."""
        with suppress(MedrulesError, OSError):
            self._project.require_writable()
            file = private_folder(self._project, self._folder) / "edition"
            if not file.exists():
                write_atomically(file, secrets.token_bytes(8))
            return file.read_bytes().hex()
        return ""

    def keep(self, unsaved: Unsaved) -> str:
        """Returns its id."""
        self._project.require_writable()
        data = msgspec.json.encode(unsaved)
        id_ = digest(data)[:16]
        write_atomically(private_folder(self._project, self._folder) / f"{id_}.json", data)
        return id_

    def drop(self, ids: Iterable[str]) -> None:
        for id_ in filter(str.isalnum, ids):
            self._project.writable(f"{PRIVATE}/{self._folder}/{id_}.json").unlink(missing_ok=True)

    def versions(self) -> dict[str, Unsaved]:
        """By id, the newest first. A damaged one is left out, and left alone."""
        found = []
        for file in (self._project.root / PRIVATE / self._folder).glob("*.json"):
            with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
                unsaved = msgspec.json.decode(file.read_bytes(), type=Unsaved)
                found.append((file.stat().st_mtime_ns, file.stem, unsaved))
        return {id_: unsaved for _, id_, unsaved in sorted(found, reverse=True)}


def following_renames(project: Project, unsaved: Unsaved) -> Unsaved:
    """If its file is gone, and just one other file holds the text that it started from, that is the file."""
    if not unsaved.base or (project.root / unsaved.path).exists():
        return unsaved
    suffix = unsaved.path.rpartition(".")[2]
    heirs: set[str] = set()
    for profile in project.config.profiles:
        with suppress(MedrulesError):
            paths = files.listed(project, profile)
            heirs.update(path for path in paths if path.endswith(suffix) and _holds(project, path, unsaved))
    return replace(unsaved, path=heirs.pop()) if len(heirs) == 1 else unsaved


def _holds(project: Project, path: str, unsaved: Unsaved) -> bool:
    with suppress(MedrulesError, OSError):
        is_alike = project.holds(path) and bool(project.pack_of(path)) == bool(project.pack_of(unsaved.path))
        return is_alike and files.read(project.root / path, path) == unsaved.base
    return False


def _name(words: str) -> str:
    return digest(words.encode(errors="replace"))[:16]
