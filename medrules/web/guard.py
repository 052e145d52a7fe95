"""Who may ask, and how much: the token, Host and Origin, the size of a request, and the browser's policy."""

import hashlib
import hmac
import sys
import traceback
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from medrules.messages import tr

HOST = "127.0.0.1"
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_NO_TOKEN = (
    "Open the link that `medrules serve` printed. A program sends its token as `Authorization: Bearer`.\n"
    "`medrules serve` が表示したリンクを開いてください。\n"
)


class Guard:
    """The token comes in the link once, and after that in the Authorization header.

    A browser sends no such header for scripts and styles, so the link also sets a cookie. Cookies go to every
    port of a host, and so to other users' servers: this one is not the token, and opens nothing under /api.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        self._cookie = f"medrules-{port}", hashlib.sha256(f"pages:{token}".encode()).hexdigest()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        headers = dict(_HEADERS)
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                MutableHeaders(scope=message).update(headers)
            await send(message)

        by_link = scope["path"] == "/" and _same(request.query_params.get("token", ""), self._token)
        refusal = self._foreign(request.headers) or (None if by_link else self._unknown(request))
        if by_link and not refusal:
            headers["set-cookie"] = "{}={}; Path=/; HttpOnly; SameSite=Lax".format(*self._cookie)
        try:
            await (refusal or self._app)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            _report(error)
            if not started:
                answer = {
                    "error": tr("medrules failed ({name}); its window shows where", name=type(error).__name__)
                }
                await JSONResponse(answer, 500)(scope, receive, send_with_headers)

    def _foreign(self, headers: Mapping[str, str]) -> Response | None:
        host = headers.get("host", "").lower()
        if host in self._hosts and headers.get("origin") in (None, f"http://{host}"):
            return None
        return PlainTextResponse("The workbench answers only its own pages, on this machine.\n", 403)

    def _unknown(self, request: Request) -> Response | None:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and _same(given, self._token):
            return None
        name, value = self._cookie
        path = request.scope["path"]
        if (path == "/" or path.startswith("/static/")) and _same(request.cookies.get(name, ""), value):
            return None
        return PlainTextResponse(_NO_TOKEN, 401, {"www-authenticate": "Bearer"})


async def read_body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, tr("this request is over {limit} MB", limit=limit // 2**20))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for block in request.stream():
        body += block
        if len(body) > limit:
            raise too_large
    return bytes(body)


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _report(error: Exception) -> None:
    """Where it happened, but not the message, which may quote a note."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    print(f"medrules: a request failed with {type(error).__name__}\n{frames}", file=sys.stderr, flush=True)
