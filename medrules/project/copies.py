"""A project made from the bytes of its files: an earlier version of one, or one that is being prepared."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from medrules.files.guard import is_within
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import Project, find_project


@contextmanager
def temporary_project(files: Mapping[str, bytes]) -> Iterator[Project]:
    with TemporaryDirectory(prefix="medrules-") as name:
        folder = Path(name).resolve()
        # A profile may read files above its project, and their copies must stay in the temporary folder.
        height = max(posixpath.normpath(path).split("/").count("..") for path in files)
        root = folder.joinpath(*["_"] * height, "project")
        root.mkdir(parents=True)
        for path, data in files.items():
            if not is_within(root / path, folder):
                raise MedrulesError(tr("{path} is not a path relative to a project", path=path))
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)
        yield find_project(root)
