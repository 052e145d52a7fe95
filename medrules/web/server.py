"""Listening on this machine only."""

import gc
import secrets
import socket
import sys
from contextlib import suppress
from importlib import import_module

import uvicorn

from medrules.batch.collector import collect_seldom
from medrules.dsl.parser import grammar
from medrules.exchange.search import open_catalogue
from medrules.messages import tr
from medrules.messages.system import cause_of
from medrules.model.diagnostics import MedrulesError
from medrules.web.app import create_app
from medrules.web.checker import Checker
from medrules.web.guard import HOST
from medrules.web.workbench import Visit, Workbench

USUAL_PORT = 8750


class Server:
    """Takes its port at once, so that `link` works as soon as it is shown."""

    def __init__(self, workbench: Workbench, port: int | None = None) -> None:
        self._socket = _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self.token = secrets.token_urlsafe(32)
        self.link = f"http://{HOST}:{self.port}/?token={self.token}"
        _warm(workbench)
        # No log at all: the link's token and an upload's name stand in request lines.
        config = uvicorn.Config(
            create_app(workbench, self.token, self.port),
            log_config=None,
            log_level="critical",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def tune_process(workbench: Workbench) -> None:
    """For a process that does nothing but serve."""
    workbench.checker = Checker(apart=True)
    collect_seldom()
    # Each key leaves an extractor as garbage, and collecting it need not scan the lexicons.
    gc.freeze()
    # Every file that a request reads hands the interpreter to a busy lane, by default for 5 ms.
    sys.setswitchinterval(0.0002)


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise MedrulesError(
            tr(
                "cannot listen on port {port}: {strerror}; try another --port",
                port=port,
                strerror=cause_of(error),
            )
        ) from None
    # Headers and body are sent apart, and the body would wait 40 ms for the headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm(workbench: Workbench) -> None:
    """Load now what the first edit would wait for. A project that cannot load says so in the page."""
    import_module("filelock")
    grammar()
    with suppress(MedrulesError):
        visit = Visit(workbench, workbench.profile, "typing")
        visit.extractor(visit.saved)
        open_catalogue(visit.saved)
