"""Checking a file as it is typed. That takes seconds, so it can run in a process that no key waits for."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from msgspec import Struct

from medrules.batch.workers import WorkerDied, Workers
from medrules.check.load_errors import without_errors
from medrules.check.run import run_checks
from medrules.engine import Extractor
from medrules.messages import speaking
from medrules.messages.audience import Audience, audience
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.project.config import Project
from medrules.project.loader import Loader
from medrules.project.sources import Sources, load_sources
from medrules.testing.outcomes import Outcome
from medrules.testing.run import run_tests


class Checked(Struct):
    findings: list[Diagnostic]
    examples: list[Outcome]


class _Task(Struct):
    project: Project
    profile: str
    path: str
    text: str
    reader: Audience


class Checker:
    """Works in the caller's thread, unless it is `apart`. It takes one request at a time."""

    def __init__(self, *, apart: bool = False) -> None:
        self._apart = apart
        self._running = ExitStack()
        self._worker: Workers | None = None

    def __call__(self, project: Project, profile: str, path: str, text: str, loader: Loader) -> Checked:
        task = _Task(project, profile, path, text, audience())
        if not self._apart:
            return _check(loader, task)
        try:
            if self._worker is None:
                self._worker = self._running.enter_context(Workers(1))
                self._worker.prepare(_in_worker)
            checked: Checked = self._worker.ask(task)
        except WorkerDied as error:
            self.close()
            raise MedrulesError(str(error)) from None
        return checked

    def close(self) -> None:
        self._worker = None
        self._running.close()


def _in_worker() -> Callable[[_Task], Checked]:
    return partial(_check, Loader())


def _check(loader: Loader, task: _Task) -> Checked:
    with speaking(*task.reader):
        sources = load_sources(task.project, task.profile, {task.path: task.text}, loader)
        extractor = _runnable(sources)
        found = run_checks(sources, edited=[task.path], extractor=extractor)
        try:
            return Checked(found, run_tests(extractor, [task.path], build=_runnable).outcomes)
        except MedrulesError as error:
            known = {finding.at for finding in found}
            return Checked(
                [*found, *(problem for problem in error.diagnostics if problem.at not in known)], []
            )


def _runnable(sources: Sources) -> Extractor:
    return Extractor(without_errors(sources))
