"""One writer at a time in a project, across threads and processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import PRIVATE, Project

# Long enough for the import of a large dictionary to end.
_WAIT_SECONDS = 90.0


@contextmanager
def project_lock(project: Project, wait: float = _WAIT_SECONDS) -> Iterator[None]:
    """Hold this from reading a file to writing it. A thread may take it again while it holds it.

    The system frees the lock when its process ends, so a crash leaves none behind.
    """
    from filelock import FileLock, Timeout

    project.require_writable()
    project.writable(PRIVATE).mkdir(exist_ok=True)
    lock = FileLock(project.writable(f"{PRIVATE}/lock"), is_singleton=True)
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        raise MedrulesError(
            tr("another medrules is changing {root}; try again when it ends", root=project.root)
        ) from None
    try:
        yield
    finally:
        lock.release()
