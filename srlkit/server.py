"""A local page and a JSON endpoint over models that stay loaded."""

import os
import socket
from collections.abc import Callable, Collection, Mapping
from threading import Lock
from urllib.parse import parse_qsl

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from srlkit.errors import SrlkitError
from srlkit.pipeline import Pipeline
from srlkit.records import Record
from srlkit.view.page import CONTENT_POLICY, render_page
from srlkit.view.readings import plain

MAX_REQUEST = 200_000
"""Bytes: a long article. Batch jobs belong to `srlkit parse`."""
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")

_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class _Question(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    model: str | None = None
    id: str = "text"
    targets: list[str | tuple[int, int]] | None = None


class _Service:
    def __init__(self, pipelines: Mapping[str, Pipeline]) -> None:
        self._pipelines = pipelines
        self._lock = Lock()  # A model remembers one sentence, and Stanza is not safe across threads.

    async def endpoint(self, request: Request) -> Response:
        try:
            question = msgspec.json.decode(await _body(request), type=_Question)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise HTTPException(400, f'{error}. Send JSON such as {{"text": "Pandas eat bamboo."}}') from None
        return _json({"records": await run_in_threadpool(self._parse, question)})

    async def page(self, request: Request) -> Response:
        fields: dict[str, str] = {}
        records, problem, status = [], "", 200
        try:
            if request.method == "POST":
                fields = dict(parse_qsl((await _body(request)).decode(errors="replace")))
                text = fields.get("text", "").replace("\r\n", "\n")
                records = await run_in_threadpool(self._parse, _Question(text, fields.get("model")))
        except HTTPException as error:
            problem, status = error.detail, error.status_code
        form = {
            "text": fields.get("text", ""),
            "model": fields.get("model"),
            "models": self._pipelines,
            "problem": problem,
        }
        html = await run_in_threadpool("".join, render_page(map(plain, records), "form.html", **form))
        return HTMLResponse(html, status, _HEADERS)

    async def models(self, _: Request) -> Response:
        return _json({"models": list(self._pipelines)})

    def _parse(self, question: _Question) -> list[Record]:
        name = question.model or next(iter(self._pipelines))
        if name not in self._pipelines:
            raise HTTPException(
                400, f"no model {name!r} is loaded. Choose from: {', '.join(self._pipelines)}"
            )
        try:
            with self._lock:
                return self._pipelines[name].parse(question.text, question.targets, name=question.id)
        except SrlkitError as error:
            raise HTTPException(400, str(error)) from None


class _OwnHostsOnly:
    """Keeps other sites' pages out, whether they rebind a name to this address or just post to it."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Request(scope).headers
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        is_own = (name if port.isdigit() else host) in self._hosts
        if is_own and headers.get("origin", f"//{host}").lower().partition("//")[2] == host:
            await self._app(scope, receive, send)
        else:
            problem = "this server answers only its own host names and pages. Add a name with --allow-host."
            await _json({"error": problem}, 403)(scope, receive, send)


def serve(
    pipelines: Mapping[str, Pipeline],
    host: str,
    port: int,
    other_hosts: Collection[str],
    report: Callable[[str], None],
) -> None:
    service = _Service(pipelines)
    routes = [
        Route("/", service.page, methods=["GET", "POST"]),
        Route("/parse", service.endpoint, methods=["POST"]),
        Route("/models", service.models),
    ]
    name = f"[{host}]" if ":" in host else host
    app = _OwnHostsOnly(
        Starlette(routes=routes, exception_handlers={HTTPException: _refusal}),
        [*LOOPBACK, name, *other_hosts],
    )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = os.strerror(error.errno or 0) if (error.errno or 0) > 0 else error.strerror
        raise SrlkitError(
            f"cannot listen on {name}:{port}: {cause}. Choose another --port or --host."
        ) from None
    # Connections inherit this. Without it, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    report(f"serving on http://{name}:{listener.getsockname()[1]} (stop with Ctrl-C)")
    uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")).run([listener])


async def _body(request: Request) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_REQUEST:
                raise HTTPException(
                    413, f"the request is over {MAX_REQUEST:,} bytes. Send less, or use `srlkit parse`."
                )
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short.") from None
    return body


def _refusal(_: Request, error: Exception) -> Response:
    status, problem = (
        (error.status_code, error.detail) if isinstance(error, HTTPException) else (500, "failed")
    )
    return _json({"error": problem}, status)


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, _HEADERS, "application/json")
