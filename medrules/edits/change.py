"""A change to a project's files, which stays in memory until it is committed."""

from collections.abc import Callable

from medrules.edits import lines
from medrules.files.encoding import decode
from medrules.files.guard import is_within
from medrules.lexicon.edit import edited_bytes
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project import journal
from medrules.project.config import Project
from medrules.project.lock import project_lock
from medrules.project.sources import Sources


class Conflict(MedrulesError):
    """A file is no longer what the change started from."""

    def __init__(self, path: str, details: object = None) -> None:
        super().__init__(tr("{path} has changed on disk since it was opened; nothing was saved", path=path))
        self.path, self.details = path, details


def is_text(path: str) -> bool:
    """An import's baseline and a pack's archive are not."""
    return not path.endswith((".gz", ".zip"))


class Change:
    """Paths are relative to the project. A file that does not exist reads as empty.

    Committing never overwrites what someone else saved meanwhile. To wait for other writers and not meet
    that conflict, hold `project_lock` from the first edit to the commit.
    """

    def __init__(self, project: Project, *, moves_packs: bool = False) -> None:
        """Only an upgrade `moves_packs`. Other changes reach them through `medrules.edits.overrides`."""
        self.project = project
        self._moves_packs = moves_packs
        # None stands for no file.
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}

    @property
    def paths(self) -> list[str]:
        """The files that would change."""
        return [path for path, data in self._after.items() if data != self._before[path]]

    def data(self, path: str) -> bytes | None:
        """The file as the change leaves it so far. None stands for no file."""
        if path not in self._before:
            self._before[path] = self._after[path] = self._on_disk(path)
        return self._after[path]

    def text(self, path: str) -> str:
        return decode(self.data(path) or b"", path)

    def edit(self, path: str, rewrite: Callable[[str], str]) -> bool:
        """Rewrite a lexicon in its own encoding, with YAML escapes if need be. Returns whether it changed."""
        old = self.data(path) or b""
        if (new := edited_bytes(old, path, rewrite)) != old:
            self.set_bytes(path, new)
        return new != old

    def set_text(self, path: str, text: str) -> None:
        """Replace any file's text. It keeps its encoding, unless that cannot hold the text."""
        self.edit(path, lambda _: text)
        if self.text(path) != text:
            self.set_bytes(path, text.encode("utf-8-sig"))

    def set_bytes(self, path: str, data: bytes | None) -> None:
        """None removes the file."""
        self.data(path)
        self._after[path] = data

    def diff(self) -> str:
        return "\n".join(
            lines.diff(path, decode(self._before[path] or b"", path), self.text(path)) for path in self.paths
        )

    def applied_to(self, sources: Sources) -> Sources:
        """The profile as it would be after the commit, to check, test or run."""
        texts = {path: self.text(path) for path in self.paths if is_text(path)}
        return sources.reload(overlay={**sources.overlay, **texts})

    def commit(self) -> None:
        """Write every file or none, even if one cannot be written or the process is killed."""
        with project_lock(self.project):
            journal.recover(self.project)
            for path, data in self._before.items():
                if self._on_disk(path) != data:
                    raise Conflict(path)
            for path in () if self._moves_packs else self.paths:
                self._require_own(path)
            journal.write_all(self.project, self.versions())

    def copy(self) -> "Change":
        other = Change(self.project, moves_packs=self._moves_packs)
        other._before, other._after = dict(self._before), dict(self._after)
        return other

    def versions(self) -> journal.Versions:
        return {path: (self._before[path], self._after[path]) for path in self.paths}

    @classmethod
    def recorded(cls, project: Project, versions: journal.Versions) -> "Change":
        """A change that was worked out or committed earlier."""
        change = cls(project, moves_packs=True)
        for path, (before, after) in versions.items():
            project.writable(path)
            change._before[path], change._after[path] = before, after
        return change

    def inverse(self) -> "Change":
        """The change that undoes this one. It keeps later edits of other lines; any others are a conflict."""
        undo = Change(self.project, moves_packs=self._moves_packs)
        for path in self.paths:
            before = self._before[path]
            if undo.data(path) in (before, self._after[path]):
                undo.set_bytes(path, before)
                continue
            if not is_text(path):
                raise Conflict(path)
            merged = lines.merge(self.text(path), decode(before or b"", path), undo.text(path), touching=True)
            if merged is None:
                raise Conflict(path)
            undo.set_text(path, merged)
        return undo

    def _on_disk(self, path: str) -> bytes | None:
        file = self.project.root / path
        return file.read_bytes() if file.exists() else None

    def _require_own(self, path: str) -> None:
        file = self.project.root / path
        for layer in self.project.layers[1:]:
            if is_within(file, self.project.root / layer.prefix):
                raise MedrulesError(
                    tr("{path} is part of a pack, which is never edited: use a file of your own", path=path)
                )
