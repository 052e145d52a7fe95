"""A change to a project's files, which stays in memory until it is committed."""

from collections.abc import Callable

from medrules.edits import lines
from medrules.files.atomic import remove_file, write_atomically
from medrules.files.encoding import decode
from medrules.lexicon.edit import edited_bytes
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import Project
from medrules.project.lock import project_lock
from medrules.project.sources import Sources


class Conflict(MedrulesError):
    """A file is no longer what the change started from."""

    def __init__(self, path: str, details: object = None) -> None:
        super().__init__(f"{path} has changed on disk since it was opened; nothing was saved")
        self.details = details


class Change:
    """Paths are relative to the project. A file that does not exist reads as empty.

    Committing never overwrites what someone else saved meanwhile. To wait for other writers and not meet
    that conflict, hold `project_lock` from the first edit to the commit.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        # None stands for no file.
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}

    @property
    def paths(self) -> list[str]:
        """The files that would change."""
        return [path for path, data in self._after.items() if data != self._before[path]]

    def text(self, path: str) -> str:
        """The file as the change leaves it so far."""
        return decode(self._data(path) or b"", path)

    def edit(self, path: str, rewrite: Callable[[str], str]) -> bool:
        """Rewrite a lexicon in its own encoding, with YAML escapes if need be. Returns whether it changed."""
        old = self._data(path) or b""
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
        self._data(path)
        self._after[path] = data

    def diff(self) -> str:
        return "\n".join(
            lines.diff(path, decode(self._before[path] or b"", path), self.text(path)) for path in self.paths
        )

    def applied_to(self, sources: Sources) -> Sources:
        """The profile as it would be after the commit, to check, test or run."""
        texts = {path: self.text(path) for path in self.paths}
        return sources.reload(overlay={**sources.overlay, **texts})

    def commit(self) -> None:
        """Write every file or, if one cannot be written, none."""
        with project_lock(self.project):
            for path, data in self._before.items():
                if self._on_disk(path) != data:
                    raise Conflict(path)
            try:
                self._write()
            except BaseException:
                self.inverse()._write()
                raise

    def inverse(self) -> "Change":
        """The change that undoes this one. It keeps later edits of other lines; any others are a conflict."""
        undo = Change(self.project)
        for path in self.paths:
            before = self._before[path]
            if undo._data(path) in (before, self._after[path]):
                undo.set_bytes(path, before)
                continue
            merged = lines.merge(self.text(path), decode(before or b"", path), undo.text(path))
            if merged is None:
                raise Conflict(path)
            undo.set_text(path, merged)
        return undo

    def _data(self, path: str) -> bytes | None:
        if path not in self._before:
            self._before[path] = self._after[path] = self._on_disk(path)
        return self._after[path]

    def _on_disk(self, path: str) -> bytes | None:
        file = self.project.root / path
        return file.read_bytes() if file.exists() else None

    def _write(self) -> None:
        files = {self.project.writable(path): self._after[path] for path in self.paths}
        for file, data in files.items():
            if data is None:
                remove_file(file)
            else:
                write_atomically(file, data)
