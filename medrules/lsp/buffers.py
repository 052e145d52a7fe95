"""The files that are open in the editor, and the project that each belongs to."""

import os
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from medrules.editing.draft import Draft, TextEdit, TextRange
from medrules.files.encoding import decode
from medrules.lsp.positions import BOM, Positions
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import CONFIG, Project, find_project, nearest_root
from medrules.project.loader import Loader


class Buffer(NamedTuple):
    """`root` is the project's folder as the editor spells it, and `path` the file's within it."""

    uri: str
    root: Path
    path: str
    text: str
    version: int


@dataclass(frozen=True)
class View:
    """One project with its open files, at one moment. `buffers` are by path."""

    root: Path
    buffers: Mapping[str, Buffer]
    loader: Loader
    profile: str
    encoding: str
    _positions: dict[str, Positions] = field(default_factory=dict, init=False)

    @cached_property
    def draft(self) -> Draft:
        """Raises MedrulesError if the settings cannot be used."""
        texts = {path: buffer.text.removeprefix(BOM) for path, buffer in self.buffers.items()}
        project = find_project(self.root)
        project = project.reopened(texts[CONFIG]) if CONFIG in texts else project
        # A saved file is read from the cache, which counts for an imported dictionary.
        unsaved = {path: text for path, text in texts.items() if not _is_saved(project, path, text)}
        return Draft(project, unsaved, self.loader, self.profile)

    def uri(self, path: str) -> str:
        """An open file keeps the spelling that the editor gave it."""
        if path in self.buffers:
            return self.buffers[path].uri
        return from_fs_path(os.path.normpath(self.root / path)) or ""

    def positions(self, path: str) -> Positions:
        if path not in self._positions:
            self._positions[path] = Positions(self._text(path), self.encoding)
        return self._positions[path]

    def range(self, where: TextRange) -> types.Range:
        return self.positions(where.path).range(where.start, where.end)

    def location(self, where: TextRange) -> types.Location:
        return types.Location(self.uri(where.path), self.range(where))

    def workspace_edit(self, edits: list[TextEdit]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = defaultdict(list)
        for where, text in edits:
            changes[self.uri(where.path)].append(types.TextEdit(self.range(where), text))
        return types.WorkspaceEdit(changes=dict(changes))

    def _text(self, path: str) -> str:
        """Empty for a file that cannot be read, so that the finding which says so has a place."""
        if path in self.buffers:
            return self.buffers[path].text
        with suppress(MedrulesError, OSError):
            return decode((self.root / path).read_bytes(), path)
        return ""


class Buffers:
    """A file in no project is passed over."""

    def __init__(self, profile: str) -> None:
        self.encoding = "utf-16"
        self.by_uri: dict[str, Buffer] = {}
        self._profile = profile
        self._loaders: dict[Path, Loader] = defaultdict(Loader)

    def put(self, uri: str, text: str, version: int) -> Buffer | None:
        file = Path(to_fs_path(uri) or "")
        root = nearest_root(file.parent) if file.is_absolute() else None
        if root is None:
            return None
        self.by_uri[uri] = Buffer(uri, root, file.relative_to(root).as_posix(), text, version)
        return self.by_uri[uri]

    def roots(self) -> set[Path]:
        return {buffer.root for buffer in self.by_uri.values()}

    def view(self, root: Path) -> View:
        buffers = {buffer.path: buffer for buffer in self.by_uri.values() if buffer.root == root}
        return View(root, buffers, self._loaders[root], self._profile, self.encoding)


def _is_saved(project: Project, path: str, text: str) -> bool:
    file = project.root / path
    return file.is_file() and file.read_bytes() == text.encode(errors="replace")
