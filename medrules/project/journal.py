"""Changing several files all or not at all, even if the process is killed."""

from contextlib import suppress

import msgspec

from medrules.files.atomic import remove_file, write_atomically
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import JOURNAL, PRIVATE, Project
from medrules.project.lock import project_lock

# Each file before and after. None stands for no file.
Versions = dict[str, tuple[bytes | None, bytes | None]]


def write_all(project: Project, versions: Versions) -> None:
    """The caller holds the lock. While the journal exists, the change counts as not made."""
    for path in versions:
        project.writable(path)
    if len(versions) > 1:
        write_atomically(project.writable(JOURNAL), msgspec.msgpack.encode(versions))
    try:
        for path, (_, after) in versions.items():
            _write(project, path, after)
    except BaseException:
        recover(project)
        raise
    remove_file(project.writable(JOURNAL))


def recover(project: Project) -> None:
    """Take back a change that was cut short. A file that someone has edited since is left as it is."""
    with project_lock(project):
        if not project.writable(JOURNAL).exists():
            return
        for path, (before, after) in read_versions(project, JOURNAL).items():
            file = project.writable(path)
            if (file.read_bytes() if file.is_file() else None) == after:
                _write(project, path, before)
            for partial in file.parent.glob(f".{file.name}.*.partial"):
                remove_file(partial)
        remove_file(project.writable(JOURNAL))


def read_versions(project: Project, path: str) -> Versions:
    try:
        return msgspec.msgpack.decode((project.root / path).read_bytes(), type=Versions)
    except msgspec.DecodeError:
        raise MedrulesError(
            tr("{path} is damaged: check the project, then delete it", path=project.root / path)
        ) from None


def _write(project: Project, path: str, data: bytes | None) -> None:
    file = project.writable(path)
    if data is not None:
        write_atomically(file, data)
        return
    remove_file(file)
    with suppress(OSError):
        for folder in file.parents[: path.count("/")] if not path.startswith(PRIVATE) else ():
            folder.rmdir()
