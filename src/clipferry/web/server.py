"""Puts the routes together, and serves them on a thread of their own."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from clipferry import __version__
from clipferry.app.application import Application
from clipferry.app.serve_token import ServeToken
from clipferry.domain.problems.automation import BAD_REQUEST
from clipferry.web import auth_middleware
from clipferry.web.connection_limits import ACCEPTED_AT_ONCE, LimitedProtocol, LimitedServer
from clipferry.web.responses import Answer, refused
from clipferry.web.routes import Routes

_STOP_SECONDS = 1
_MOST_REASONS = 5
_LONGEST_REASON = 200
_ABOUT = (
    "Press **Authorize**, and paste what `clipferry serve token` prints. A body is JSON, of at most "
    f"{auth_middleware.LARGEST_BODY_BYTES:,} bytes. Answers have the shapes of the command line's `--json`."
)


@contextmanager
def serving(app: Application, token: ServeToken, listener: socket.socket) -> Iterator[None]:
    stopping = threading.Event()
    config = uvicorn.Config(
        _api(app, token, stopping),
        # Its lines would quote addresses, where someone may have put a token by mistake.
        access_log=False,
        log_config=None,
        log_level="critical",
        lifespan="off",
        ws="none",
        http=LimitedProtocol,
        backlog=ACCEPTED_AT_ONCE,
        server_header=False,
        timeout_graceful_shutdown=_STOP_SECONDS,
    )
    server = LimitedServer(config)
    thread = threading.Thread(target=server.run, args=[[listener]], name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        server.should_exit = True
        thread.join(2 * _STOP_SECONDS)


def _api(app: Application, token: ServeToken, stopping: threading.Event) -> FastAPI:
    api: FastAPI = FastAPIOffline(
        title="Clipferry",
        version=__version__,
        description=_ABOUT,
        docs_url=auth_middleware.PAGE,
        openapi_url=auth_middleware.DESCRIPTION,
        static_url=auth_middleware.PAGE_FILES,
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
    )
    api.include_router(Routes(app, token, stopping).router())
    api.add_middleware(auth_middleware.AuthMiddleware, app, token)

    @api.exception_handler(RequestValidationError)
    def name_the_cause(request: Request, invalid: RequestValidationError) -> Answer:
        if isinstance(invalid.body, bytes):
            return refused(BAD_REQUEST(reason="Content-Type must be application/json"), app.words, 415)
        reasons = (
            f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in invalid.errors()[:_MOST_REASONS]
        )
        reason = "; ".join(each[:_LONGEST_REASON] for each in reasons)
        return refused(BAD_REQUEST(reason=reason), app.words, 422)

    @api.exception_handler(HTTPException)
    def in_the_same_shape(request: Request, error: HTTPException) -> Answer:
        answer = refused(BAD_REQUEST(reason=error.detail), app.words, error.status_code)
        answer.headers.update(error.headers or {})
        return answer

    return api
