"""Middleware that answers a form sent twice, as by a double tap, with the response to the first."""

import json

import anyio
from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clipduel.rules.refusals import Refusal
from clipduel.services.form_submissions import FormSubmission
from clipduel.web.errors import error_response

_KEY_FIELD = b"idempotency_key"
_POLL_SECONDS = 0.1


class IdempotentForms:
    """Acts on the forms of pages that carry a random `idempotency_key`. A refusal is not remembered."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"].startswith("/api/"):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        unread: list[Message] = [{"type": "http.request", "body": (body := await request.body())}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        if _KEY_FIELD not in body:
            return await self._app(scope, receive_again, send)
        submission = FormSubmission(request.app.state.site, _content(request, body))
        try:
            response = await _earlier_response(submission) or await self._run(
                submission, scope, receive_again
            )
        except Refusal as refusal:
            response = await run_in_threadpool(error_response, request, refusal)
        return await response(scope, receive, send)

    async def _run(self, submission: FormSubmission, scope: Scope, receive: Receive) -> Response:
        response = Response(status_code=500)

        async def collect(message: Message) -> None:
            if message["type"] == "http.response.start":
                response.status_code, response.raw_headers = message["status"], list(message["headers"])
            else:
                response.body = bytes(response.body) + message.get("body", b"")

        try:
            await self._app(scope, receive, collect)
        finally:
            if response.status_code < 400:
                await run_in_threadpool(submission.finish, _serialised(response))
            else:
                await run_in_threadpool(submission.release)
        return response


async def _earlier_response(submission: FormSubmission) -> Response | None:
    """Waits for a request that has claimed the form. None when this request has claimed it."""
    while not await run_in_threadpool(submission.claim):
        if stored := await run_in_threadpool(submission.response):
            return _deserialised(stored)
        await anyio.sleep(_POLL_SECONDS)
    return None


def _content(request: Request, body: bytes) -> bytes:
    """What two sendings of one form share. The visitor's cookie keeps a replay within one browser."""
    # A browser draws a new multipart boundary for each sending.
    boundary = request.headers.get("content-type", "").partition("boundary=")[2]
    origin = json.dumps([request.state.visitor, request.scope["path"]])
    return origin.encode() + body.replace(boundary.encode("latin-1"), b"")


def _serialised(response: Response) -> bytes:
    head = json.dumps([response.status_code, response.headers.items()])
    return head.encode() + b"\n" + response.body


def _deserialised(stored: bytes) -> Response:
    head, _, body = stored.partition(b"\n")
    status, headers = json.loads(head)
    response = Response(body, status)
    response.raw_headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    return response
