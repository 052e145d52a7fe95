"""Checking the open files beside the requests, and publishing what is found."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event

from lsprotocol import types
from pygls.exceptions import PyglsError
from pygls.lsp.server import LanguageServer

from medrules.editing.findings import findings
from medrules.lsp.buffers import Buffers, View
from medrules.lsp.diagnostics import as_diagnostic
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.project.config import CONFIG

# Keys that follow each other more closely than this are one edit.
_PAUSE_SECONDS = 0.1


class _Outdated(Exception):
    """There has been another edit."""


class Checker:
    """The file that was edited gets a quick check, then a thorough one, and then the others get theirs."""

    def __init__(self, server: LanguageServer, buffers: Buffers) -> None:
        self._server = server
        self._buffers = buffers
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._outdated: dict[Path, Event] = {}
        # By project, and by the open file whose check found them.
        self._found: dict[Path, dict[str, list[Diagnostic]]] = {}
        self._shown: dict[Path, set[str]] = {}

    def findings_in(self, root: Path, path: str) -> list[Diagnostic]:
        return [finding for finding in self._found.get(root, {}).get(path, ()) if finding.at.path == path]

    def request(self, root: Path, edited: str = "") -> None:
        self._outdated.get(root, Event()).set()
        self._outdated[root] = Event()
        task = asyncio.create_task(self._check(root, edited, self._outdated[root]))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def stop(self) -> None:
        for outdated in self._outdated.values():
            outdated.set()

    async def _check(self, root: Path, edited: str, outdated: Event) -> None:
        def checkpoint() -> None:
            if outdated.is_set():
                raise _Outdated

        await asyncio.sleep(_PAUSE_SECONDS)
        async with self._turn:
            view = self._buffers.view(root)
            earlier = self._found.get(root, {})
            found = self._found[root] = {path: earlier.get(path, []) for path in view.buffers}
            steps = [(edited, False), (edited, True)] * (edited in found)
            steps += [(path, True) for path in found if path != edited]
            try:
                with suppress(_Outdated):
                    for path, thorough in steps:
                        checkpoint()
                        fresh = await asyncio.to_thread(_examine, view, path, thorough, checkpoint)
                        checkpoint()
                        found[path] = fresh
                        self._publish(view, path)
                    checkpoint()
                    self._publish(view, "")
            except Exception as error:
                self._server.report_server_error(error, PyglsError)

    def _publish(self, view: View, checked: str) -> None:
        """For the open file that was just `checked`, and for the closed files that have errors."""
        found = self._found[view.root]
        by_path = {checked: self.findings_in(view.root, checked)} if checked else {}
        for finding in dict.fromkeys(finding for listed in found.values() for finding in listed):
            if finding.at.path not in view.buffers:
                by_path.setdefault(finding.at.path, []).append(finding)
        shown = self._shown.setdefault(view.root, set())
        for uri in shown - {view.uri(path) for path in (*by_path, *view.buffers)}:
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            shown.remove(uri)
        for path, listed in by_path.items():
            version = view.buffers[path].version if path in view.buffers else None
            diagnostics = [as_diagnostic(view, finding) for finding in listed]
            self._server.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(view.uri(path), diagnostics, version)
            )
            shown.add(view.uri(path))


def _examine(view: View, path: str, thorough: bool, checkpoint: Callable[[], None]) -> list[Diagnostic]:
    try:
        return findings(view.draft, path, thorough=thorough, checkpoint=checkpoint)
    except MedrulesError as error:
        return list(error.diagnostics) or [Diagnostic("invalid-config", error.message, Location(CONFIG))]
    except OSError as error:
        return [Diagnostic("invalid-config", f"{error.filename}: {error.strerror}", Location(CONFIG))]
