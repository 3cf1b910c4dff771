"""Requests and replies as the practice server sees them, and Google's shapes for errors and lists."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.message import Message
from io import BufferedIOBase
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlsplit

Json = dict[str, Any]
Item = TypeVar("Item")

BLOCK = 64 * 1024
_MAX_PAGE = 50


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


def parse_fields(text: str) -> dict[str, str]:
    return {name: ",".join(values) for name, values in parse_qs(text).items()}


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


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 20 else None


def text_at(document: Json, *keys: str) -> str:
    """The text under these nested keys, or an empty one."""
    found: Any = document
    for key in keys:
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, str) else ""


def is_loopback(url: str) -> bool:
    try:
        return url.isprintable() and urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
    except ValueError:
        return False


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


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


def with_parts(resource: Json, parts: Collection[str]) -> Json:
    return {key: value for key, value in resource.items() if key in parts or key in ("kind", "id")}


def list_reply(kind: str, items: list[Json], total: int | None = None, **more: str) -> Reply:
    counts = {"totalResults": len(items) if total is None else total, "resultsPerPage": len(items)}
    return json_reply({"kind": f"youtube#{kind}ListResponse", "pageInfo": counts, "items": items, **more})


def page_reply(request: Request, kind: str, items: Sequence[Item], show: Callable[[Item], Json]) -> Reply:
    size = whole_number(request.query.get("maxResults", "5"))
    if size is None or size > _MAX_PAGE:
        raise refusal(400, "invalidParameter", f"maxResults must be from 0 to {_MAX_PAGE}.")
    prefix, _, position = request.query.get("pageToken", "from-0").partition("-")
    start = whole_number(position)
    if prefix != "from" or start is None:
        raise refusal(400, "invalidPageToken", "The request specifies an invalid page token.")
    end = start + size
    more = {"nextPageToken": f"from-{end}"} if end < len(items) else {}
    return list_reply(kind, [show(item) for item in items[start:end]], len(items), **more)
