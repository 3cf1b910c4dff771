"""Middleware that limits the size of a request's body, and sets the security headers."""

import re
import secrets

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import Settings
from clipduel.web.auth import VISITOR_COOKIE
from clipduel.web.errors import error_response

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; media-src 'self' blob:; img-src 'self' data:; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class SecurityMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        known = request.cookies.get(VISITOR_COOKIE)
        request.state.visitor = known or secrets.token_urlsafe(32)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if not known and headers.get("content-type", "").startswith("text/html"):
                    headers.append(
                        "Set-Cookie",
                        f"{VISITOR_COOKIE}={request.state.visitor}; Path=/; HttpOnly; SameSite=Lax",
                    )
            await send(message)

        limit = _body_limit(scope["path"], request.app.state.site.settings)
        try:
            received = [await _read(request, receive, limit)]
        except Refusal as refusal:
            response = await run_in_threadpool(error_response, request, refusal)
            return await response(scope, receive, send_guarded)

        async def replay() -> Message:
            return received.pop() if received else await receive()

        return await self._app(scope, replay, send_guarded)


def _body_limit(path: str, settings: Settings) -> int:
    if re.match("/api/duels/[^/]+/chunks/", path):
        return settings.chunk_bytes
    return settings.avatar_bytes if path in ("/api/me/avatar", "/settings/avatar") else settings.body_bytes


async def _read(request: Request, receive: Receive, limit: int) -> Message:
    """The whole body, so that no route ever acts on part of one."""
    stated, body = request.headers.get("content-length", ""), bytearray()
    if stated.isdecimal() and float(stated) > limit:
        raise Refusal("too_large", limit=limit)
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refusal("invalid", field="body")
        body += message.get("body", b"")
        if len(body) > limit:
            raise Refusal("too_large", limit=limit)
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
