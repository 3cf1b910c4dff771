"""Requests and replies as the practice server sees them, and Google's shape for errors."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from email.message import Message
from io import BufferedIOBase
from typing import Any

Json = dict[str, Any]

BLOCK = 64 * 1024


class HangUp(Exception):
    """Ends the connection with a reset and no answer."""


@dataclass
class Reply:
    status: int
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    stream: Iterable[bytes] = ()
    """In place of `body`, for a file. The headers then give the length."""


class ErrorReply(Exception):
    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.status)
        self.reply = reply


class RequestBody:
    def __init__(self, stream: BufferedIOBase, length: int) -> None:
        self.length = length
        self.taken = 0
        self.on_read: Callable[[int], None] | None = None
        self._stream = stream

    def blocks(self, up_to: int | None = None, size: int = BLOCK) -> Iterator[bytes]:
        end = self.length if up_to is None else min(up_to, self.length)
        while self.taken < end:
            block = self._stream.read1(min(size, end - self.taken))
            if not block:
                raise HangUp
            self.taken += len(block)
            if self.on_read:
                self.on_read(len(block))
            yield block

    def discard(self) -> None:
        for _ in self.blocks():
            pass


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Message
    body: RequestBody
    content: bytes = b""
    """The whole body, for every call but the one that streams a video."""
    channel_id: str = ""
    """Whose access token it carries, once that is checked."""

    def document(self) -> Json:
        if self.headers.get_content_type() != "application/json":
            raise refusal(400, "parseError", "This call takes application/json.")
        return parse_json(self.content)

    def needed(self, name: str) -> str:
        if not self.query.get(name):
            raise refusal(400, "required", f"Required parameter: {name}")
        return self.query[name]

    def parts(self, allowed: Collection[str], document: Json | None = None) -> set[str]:
        """The parts asked for, which must include every part of the document."""
        named = {part.strip() for part in self.needed("part").split(",")} - {"id"}
        sent = set(document or ()) - {"id", "kind", "etag"}
        if unexpected := named.difference(allowed) | (sent - named):
            raise refusal(400, "unexpectedPart", f"'{min(unexpected)}'", "youtube.part")
        return named


def parse_json(content: bytes) -> Json:
    try:
        document = json.loads(content)
        # Half a surrogate pair is valid JSON, but no text.
        json.dumps(document, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise refusal(400, "parseError", "Parse Error")
    return document


def json_reply(document: Json, status: int = 200) -> Reply:
    body = json.dumps(document, ensure_ascii=False).encode()
    return Reply(status, {"Content-Type": "application/json; charset=UTF-8"}, body)


def html_reply(page: str, status: int = 200) -> Reply:
    headers = {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'"}
    return Reply(status, headers, page.encode())


def refusal(status: int, reason: str, message: str, domain: str = "global") -> ErrorReply:
    detail = {"message": message, "domain": domain, "reason": reason}
    return ErrorReply(json_reply({"error": {"code": status, "message": message, "errors": [detail]}}, status))


def oauth_refusal(status: int, error: str, description: str) -> ErrorReply:
    return ErrorReply(json_reply({"error": error, "error_description": description}, status))
