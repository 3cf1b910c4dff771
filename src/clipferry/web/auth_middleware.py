"""Stands before every route: the token is checked before a byte of the body is read."""

from loguru import logger
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clipferry.app.application import Application
from clipferry.app.serve_token import ServeToken
from clipferry.domain.problems import Refusal, uploads
from clipferry.domain.problems.automation import BODY_TOO_LARGE, WRONG_TOKEN
from clipferry.web.responses import refused, status_of

LARGEST_BODY_BYTES = 1024**2
PAGE, DESCRIPTION, PAGE_FILES = "/docs", "/openapi.json", "/docs-files"
"""The same for everyone, and a browser cannot send a token for them."""


class AuthMiddleware:
    def __init__(self, inner: ASGIApp, app: Application, token: ServeToken) -> None:
        self._inner = inner
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_answered = False

        async def answer(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        try:
            await self._pass_on(Request(scope, receive), answer)
            return
        except ClientDisconnect:
            return
        except Refusal as refusal:
            problem, status = refusal.problem, status_of(refusal)
        except Exception as crash:
            logger.exception("request.crashed")
            problem, status = uploads.CRASHED(error=type(crash).__name__), 500
        if not has_answered:
            await refused(problem, self._app.words, status)(scope, receive, send)

    async def _pass_on(self, request: Request, send: Send) -> None:
        if not self._admits(request):
            answer = refused(WRONG_TOKEN(), self._app.words, 401)
            answer.headers["WWW-Authenticate"] = "Bearer"
            await answer(request.scope, request.receive, send)
        elif (body := await _read(request)) is None:
            too_large = BODY_TOO_LARGE(limit_bytes=LARGEST_BODY_BYTES)
            await refused(too_large, self._app.words, 413)(request.scope, request.receive, send)
        else:
            await self._inner(request.scope, _replaying(body, request.receive), send)

    def _admits(self, request: Request) -> bool:
        path = request.scope["path"]
        is_public = path in (PAGE, DESCRIPTION) or path.startswith(f"{PAGE_FILES}/")
        return is_public or self._token.admits(request.headers.get("Authorization", ""))


async def _read(request: Request) -> bytes | None:
    """None for one that is too large."""
    if int(request.headers.get("Content-Length", 0)) > LARGEST_BODY_BYTES:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY_BYTES:
            return None
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
