"""Worker processes that answer in order, and end when their parent does.

`concurrent.futures` cannot stop a busy worker on Ctrl-C, and leaves its workers behind when it is killed.
"""

import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import connection, get_context, parent_process
from typing import Any, Self, TypeVar

from medrules.batch.collector import collect_seldom
from medrules.messages import speaking, tr
from medrules.messages.audience import Audience, audience
from medrules.model.diagnostics import MedrulesError

A = TypeVar("A")
B = TypeVar("B")

# How far, in tasks per worker, the others may run ahead of a slow task. It bounds the memory for answers.
_AHEAD = 16


class WorkerDied(ChildProcessError):
    def __init__(self) -> None:
        super().__init__(tr("a worker process died; the system may be short of memory"))


class Workers:
    """The processes start at once, so that they load Python while the parent loads the rules."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pipes: list[Any] = []
        self._processes: list[Any] = []

    def __enter__(self) -> Self:
        spawn = get_context("spawn")
        with _ignoring_interrupts():
            for _ in range(self._count):
                ours, theirs = spawn.Pipe()
                process = spawn.Process(target=_serve, args=(theirs, audience()), daemon=True)
                process.start()
                theirs.close()
                self._pipes.append(ours)
                self._processes.append(process)
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        for process, pipe in zip(self._processes, self._pipes, strict=True):
            process.join()
            pipe.close()

    def prepare(self, prepare: Callable[[], Callable[[A], B]]) -> None:
        """Each worker calls `prepare` once, and gives its tasks to the result."""
        setup = pickle.dumps(prepare)
        with _talking():
            for pipe in self._pipes:
                pipe.send_bytes(setup)

    def ask(self, task: object) -> Any:
        """The answer of the first worker, once they are prepared."""
        with _talking():
            self._pipes[0].send(task)
            answer = self._pipes[0].recv()
        if isinstance(answer, MedrulesError):
            raise answer
        return answer

    def map(self, prepare: Callable[[], Callable[[A], B]], tasks: Iterable[A]) -> Iterator[B]:
        """Like `map(prepare(), tasks)`, with `prepare` called once in each worker. It can be used once."""
        self.prepare(prepare)
        pending = map(pickle.dumps, tasks)
        upcoming = next(pending, None)
        idle = list(self._pipes)
        busy: dict[Any, int] = {}
        answers: dict[int, B | MedrulesError] = {}
        sent = given = 0
        while upcoming is not None or given < sent:
            # A worker has one task at a time, so neither end can block on a full pipe while the other does.
            while upcoming is not None and idle and sent - given < _AHEAD * self._count:
                pipe = idle.pop()
                with _talking():
                    pipe.send_bytes(upcoming)
                busy[pipe], sent = sent, sent + 1
                upcoming = next(pending, None)
            if given in answers:
                if isinstance(answer := answers.pop(given), MedrulesError):
                    raise answer
                given += 1
                yield answer
                continue
            with _talking():
                ready: Any = connection.wait(list(busy))[0]
                answers[busy.pop(ready)] = ready.recv()
            idle.append(ready)


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise WorkerDied from None


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Children inherit this, so Ctrl-C during their start-up prints no traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _serve(pipe: Any, reader: Audience) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_seldom()
    work = None
    with suppress(EOFError, OSError), speaking(*reader):
        prepare = pipe.recv()
        while True:
            task = pipe.recv()
            try:
                work = work or prepare()
                answer = work(task)
            except MedrulesError as error:
                answer = error
            pipe.send(answer)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
