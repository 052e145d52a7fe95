"""The guard on outputs: which files and folders a write would touch, whatever names lead to them."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

# A path, or the descriptor of a standard stream, which a shell may have tied to a file.
File = Path | int
STANDARD_INPUT, STANDARD_OUTPUT = 0, 1


def is_stream(path: Path) -> bool:
    """A device or a named pipe: it is written to in place, as renaming a file over it would destroy it."""
    return path.exists() and not path.is_file() and not path.is_dir()


def is_within(path: Path, folder: Path) -> bool:
    """Whether writing `path` would write in `folder`, once links and `..` are followed."""
    # Unlike Path.resolve before Python 3.13, realpath does not raise on a loop of links.
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def refuse_replacing(outputs: Iterable[File], kept: Iterable[File], role: str) -> None:
    """Raise if one of `outputs` is one of the files to be `kept`, which have `role`, such as "an input"."""
    written = set(map(_identity, outputs)) - {None}
    for file in kept if written else ():
        if _identity(file) in written:
            name = tr("standard input") if file == STANDARD_INPUT else file
            raise MedrulesError(
                tr("{name} is both {role} and the output: write to another file", name=name, role=tr(role))
            )


def _identity(file: File) -> object:
    """The same for every name of a regular file, and None for anything else."""
    try:
        found = os.stat(file)  # noqa: PTH116
    except OSError:
        return None
    if not stat.S_ISREG(found.st_mode):
        return None
    # Some network drives give their files no number.
    if not found.st_ino:
        return file.resolve() if isinstance(file, Path) else None
    return found.st_dev, found.st_ino
