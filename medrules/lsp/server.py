"""The server: which message leads to what."""

import logging
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from medrules.lsp import requests
from medrules.lsp.buffers import Buffers
from medrules.lsp.checker import Checker
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.version import VERSION

_Answer = Callable[[requests.File, Any], object]
_FIXES = [types.CodeActionKind.QuickFix, types.CodeActionKind.SourceFixAll]
_REQUESTS: dict[str, tuple[_Answer, object]] = {
    types.TEXT_DOCUMENT_COMPLETION: (requests.complete, types.CompletionOptions(["@", "＠", "(", "="])),
    types.TEXT_DOCUMENT_HOVER: (requests.describe, None),
    types.TEXT_DOCUMENT_DEFINITION: (requests.definition, None),
    types.TEXT_DOCUMENT_REFERENCES: (requests.references, None),
    types.TEXT_DOCUMENT_PREPARE_RENAME: (requests.prepare_rename, None),
    types.TEXT_DOCUMENT_RENAME: (requests.rename_symbol, None),
    types.TEXT_DOCUMENT_CODE_ACTION: (requests.code_actions, types.CodeActionOptions(_FIXES)),
    types.TEXT_DOCUMENT_FORMATTING: (requests.format_file, None),
}
# The user asks for these, and so is told why there is no answer. The editor asks for the rest by itself.
_DELIBERATE = (types.TEXT_DOCUMENT_PREPARE_RENAME, types.TEXT_DOCUMENT_RENAME, types.TEXT_DOCUMENT_FORMATTING)


class Server(LanguageServer):
    def __init__(self, profile: str) -> None:
        super().__init__("medrules", VERSION, types.TextDocumentSyncKind.Full)
        self.buffers = Buffers(profile)
        self.checker = Checker(self, self.buffers)

    def report_server_error(self, error: Exception, source: object) -> None:
        if not isinstance(error, JsonRpcException):
            message = types.ShowMessageParams(types.MessageType.Error, _fault(error))
            self.window_show_message(message)


def serve(profile: str) -> None:
    """Until the editor ends the session."""
    # pygls logs whole messages, and a case file may hold a patient's words.
    logging.disable()
    server = Server(profile)
    for method, handler in _NOTIFICATIONS.items():
        server.feature(method)(partial(handler, server))
    for method, (answer, options) in _REQUESTS.items():
        server.feature(method, options)(partial(_answer, server, method, answer))
    # pygls closes the stream at the end, when the command has still to flush its own.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    try:
        with redirect_stdout(sys.stderr):
            server.start_io(sys.stdin.buffer, output)
    finally:
        server.checker.stop()


def _answer(server: Server, method: str, answer: _Answer, params: Any) -> object:
    try:
        buffer = server.buffers.by_uri.get(params.text_document.uri)
        if not (buffer and (view := server.buffers.view(buffer.root)).draft.kind(buffer.path)):
            # An editor may format every file that it saves, whether or not it is ours.
            return None
        found = server.checker.findings_in(buffer.root, buffer.path)
        return answer(requests.File(view, buffer.path, found), params)
    except (MedrulesError, OSError) as error:
        if method not in _DELIBERATE:
            return None
        reason = error.message if isinstance(error, MedrulesError) else str(error)
    except Exception as error:
        reason = _fault(error)
    raise JsonRpcException(reason, types.LSPErrorCodes.RequestFailed)


def _fault(error: Exception) -> str:
    """Its kind and place. Its own words may quote a file, and editors keep a log of them."""
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    where = "".join(f" ({Path(frame.filename).name}:{frame.lineno})" for frame in frames)
    return tr("medrules met a fault of its own: {fault}", fault=type(error).__name__ + where)


def _initialized(server: Server, params: types.InitializedParams) -> None:
    encoding = server.workspace.position_encoding or types.PositionEncodingKind.Utf16
    server.buffers.encoding = types.PositionEncodingKind(encoding).value
    workspace = server.client_capabilities.workspace
    watching = workspace.did_change_watched_files if workspace else None
    if watching and watching.dynamic_registration:
        files = types.FileSystemWatcher("**/*.{rules,yaml,yml,tsv,toml}")
        options = types.DidChangeWatchedFilesRegistrationOptions([files])
        registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([registration]))


def _opened(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    _edited(server, document.uri, document.text, document.version)


def _changed(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    for change in params.content_changes[-1:]:
        _edited(server, params.text_document.uri, change.text, params.text_document.version)


def _edited(server: Server, uri: str, text: str, version: int) -> None:
    if buffer := server.buffers.put(uri, text, version):
        server.checker.request(buffer.root, buffer.path)


def _closed(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    if buffer := server.buffers.by_uri.pop(params.text_document.uri, None):
        server.checker.request(buffer.root)


def _files_changed(server: Server, params: object) -> None:
    for root in server.buffers.roots():
        server.checker.request(root)


_NOTIFICATIONS: dict[str, Callable[[Server, Any], None]] = {
    types.INITIALIZED: _initialized,
    types.TEXT_DOCUMENT_DID_OPEN: _opened,
    types.TEXT_DOCUMENT_DID_CHANGE: _changed,
    types.TEXT_DOCUMENT_DID_CLOSE: _closed,
    types.TEXT_DOCUMENT_DID_SAVE: _files_changed,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: _files_changed,
    types.SHUTDOWN: lambda server, _: server.checker.stop(),
}
