"""Replacing a file whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import sleep
from typing import IO
from uuid import uuid4

from medrules.messages import tr

# In seconds, about four in all.
_PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` so that a reader, or a crash, sees either the old content or the new."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The same for content that is written piece by piece."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        replace_file(partial, path)
    finally:
        remove_file(partial)


def replace_file(source: Path, target: Path) -> None:
    """Give `source` the name `target`, in one step."""
    _retry_while_held(lambda: source.replace(target), target)


def remove_file(path: Path) -> None:
    """Delete `path` if it exists."""
    _retry_while_held(lambda: path.unlink(missing_ok=True), path)


def _retry_while_held(change: Callable[[], object], path: Path) -> None:
    """Windows refuses to move or delete a file that is open, and a virus scanner opens every new one."""
    for pause in (*_PAUSES, None):
        try:
            change()
            return
        except PermissionError as error:
            if pause is None:
                reason = tr("it is read-only, or open in another program such as Excel")
                raise PermissionError(error.errno, reason, str(path)) from error
            sleep(pause)
