"""The routes: each is a function of a visit and a typed request, run in its lane."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, get_type_hints
from urllib.parse import quote

import msgspec
from anyio import CapacityLimiter, to_thread
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from medrules.corpus.writing import json_bytes
from medrules.edits.change import Conflict
from medrules.messages import speaking, tr
from medrules.messages.system import cause_of
from medrules.model.diagnostics import MedrulesError
from medrules.web.api import (
    cases,
    changes,
    history,
    label,
    lexicon,
    notes,
    patients,
    results,
    review,
    rules,
    scores,
    state,
    unsaved,
    upgrades,
    uploads,
)
from medrules.web.controls import CONTROLS
from medrules.web.guard import Guard, read_body
from medrules.web.workbench import Download, Visit, Workbench

Handler = Callable[[Visit, Any], object]
Endpoint = Callable[[Request], Awaitable[Response]]

MAX_REQUEST = 4 * 2**20
MAX_UPLOAD = 64 * 2**20
# A lane runs one request at a time, as an extractor needs. Typing never queues behind slower work.
LANES: dict[str, dict[str, Handler]] = {
    "typing": {
        "state": state.state,
        "notes/read": notes.read,
        "notes/why": notes.why,
        "notes/why-fact": notes.why_fact,
        "rules/open": rules.open_file,
        "lexicon/search": lexicon.search,
        "lexicon/show": lexicon.show,
    },
    "editing": {
        "extract": notes.extract,
        "notes/excerpt": cases.excerpt,
        "notes/case": cases.add,
        "change/commit": changes.commit,
        "history": history.listing,
        "history/files": history.files,
        "history/undo": history.undo,
        "rules/format": rules.format_file,
        "rules/merge": rules.merge,
        "rules/create": rules.create,
        "rules/save": rules.save,
        "lexicon/overview": lexicon.overview,
        "lexicon/add": lexicon.add,
        "lexicon/edit": lexicon.edit,
        "lexicon/remove": lexicon.remove,
        "lexicon/exclude": lexicon.exclude,
        "review/queue": review.waiting,
        "review/decide": review.decide,
        "review/undo": review.undo,
        "review/skip": review.skip,
        "review/clear": review.clear,
    },
    "completing": {"rules/complete": rules.complete},
    "keeping": {
        "unsaved": unsaved.listing,
        "unsaved/keep": unsaved.keep,
    },
    "labelling": {
        "label/samples": label.samples,
        "label/note": label.note,
        "label/save": label.save,
    },
    "checking": {
        "rules/check": rules.check,
        "review/preview": review.preview,
    },
    "testing": {
        "change/tests": changes.tests,
        "review/broken": review.broken,
    },
    "corpus": {
        "change/effect": changes.effect,
        "upgrade": upgrades.upgrade,
        "lexicon/import": upgrades.import_,
        "texts/results": results.results,
        "texts/upload": uploads.upload,
        "texts/forget": uploads.forget,
        "lexicon/export": lexicon.export,
        "review/propose": review.propose,
        "label/draw": label.draw,
        "label/score": label.score,
        "label/propose": label.propose,
        "patients": patients.patients,
        "patients/notes": patients.notes_of,
        "scores": scores.scores,
        "scores/document": scores.document,
    },
}
# Windows takes types from its registry, where .js is often text/plain, which a browser refuses to run.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATIC = Path(__file__).with_name("static")
_MAX_DIAGNOSTICS = 50


def create_app(workbench: Workbench, token: str, port: int) -> ASGIApp:
    routes = [Route("/", _file(_STATIC / "index.html"))]
    for path in _STATIC.rglob("*"):
        if path.suffix in _TYPES:
            routes.append(Route(f"/static/{path.relative_to(_STATIC).as_posix()}", _file(path)))
    for lane, handlers in LANES.items():
        turn = CapacityLimiter(1)
        for name, handler in handlers.items():
            routes.append(Route(f"/api/{name}", _endpoint(workbench, lane, turn, handler), methods=["POST"]))
    refusals = dict.fromkeys((HTTPException, MedrulesError, OSError), _refusal)
    router = ExceptionMiddleware(Router(routes, redirect_slashes=False), refusals)
    return _in_the_pages_language(Guard(router, token, port))


def _in_the_pages_language(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        with speaking(QueryParams(scope.get("query_string", b"")).get("language", "en"), CONTROLS):
            await app(scope, receive, send)

    return serve


def _file(path: Path) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    return endpoint


def _endpoint(workbench: Workbench, lane: str, turn: CapacityLimiter, handler: Handler) -> Endpoint:
    kind = list(get_type_hints(handler).values())[1]

    def run(profile: str, asked: object) -> Response:
        answer = handler(Visit(workbench, profile, lane), asked)
        if isinstance(answer, Download):
            report = {"medrules-report": quote(json_bytes(answer.report))} if answer.report else None
            return Response(answer.data, 200, report, answer.media_type)
        return _json(answer)

    async def endpoint(request: Request) -> Response:
        try:
            if issubclass(kind, uploads.File):
                data = await read_body(request, MAX_UPLOAD)
                asked = msgspec.convert({**request.query_params, "data": data}, kind, strict=False)
            else:
                body = await read_body(request, MAX_REQUEST)
                asked = msgspec.json.decode(body.decode("utf-8-sig") or "{}", type=kind)
        except UnicodeDecodeError:
            raise HTTPException(400, tr("cannot read the request: JSON must be in UTF-8")) from None
        except (msgspec.DecodeError, RecursionError) as error:
            raise HTTPException(400, tr("cannot read the request: {error}", error=error)) from None
        profile = request.query_params.get("profile") or workbench.profile
        # Only a shutdown cancels a request, and it need not wait for a run over a corpus.
        return await to_thread.run_sync(run, profile, asked, limiter=turn, abandon_on_cancel=True)

    return endpoint


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    if isinstance(error, Conflict):
        return _json({"error": error.message, "conflict": error.details}, 409)
    if isinstance(error, MedrulesError):
        causes = {"diagnostics": error.diagnostics[:_MAX_DIAGNOSTICS], "total": len(error.diagnostics)}
        return _json({"error": error.message} | causes, 422)
    assert isinstance(error, OSError)
    return _json({"error": f"{error.filename}: {cause_of(error)}"}, 422)


def _json(value: object, status: int = 200) -> Response:
    return Response(json_bytes(value), status, media_type="application/json")
