"""Google's shape for lists: their parts and their pages."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from clipferry.practice.http_messages import Json, Reply, Request, json_reply, refusal
from clipferry.practice.values import whole_number

Item = TypeVar("Item")
_MAX_PAGE = 50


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
