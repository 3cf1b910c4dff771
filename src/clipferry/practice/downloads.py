"""The files behind the pages: clips, thumbnails, the style sheet and the font."""

import re
from collections.abc import Iterator
from pathlib import Path

from clipferry.bundle import bundled
from clipferry.practice import pages
from clipferry.practice.http_messages import BLOCK, Reply, Request
from clipferry.practice.records import ServerState

ASSETS = {
    "/page.css": (Path(__file__).with_name("page.css"), "text/css; charset=utf-8"),
    "/regular.ttf": (bundled("resources") / "fonts" / "Sarabun-Regular.ttf", "font/ttf"),
    "/semibold.ttf": (bundled("resources") / "fonts" / "Sarabun-SemiBold.ttf", "font/ttf"),
}
_RANGE = re.compile(r"bytes=(?:([0-9]{1,19})-([0-9]{0,19})|-([0-9]{1,19}))")


def asset(_: ServerState, request: Request) -> Reply:
    path, kind = ASSETS[request.path]
    return Reply(200, {"Content-Type": kind}, path.read_bytes())


def thumbnail(state: ServerState, request: Request) -> Reply:
    video = state.videos.get(request.query.get("v", ""))
    if video is None or video.thumbnail_type is None:
        return pages.not_found()
    return Reply(200, {"Content-Type": video.thumbnail_type}, video.thumbnail or b"")


def media(state: ServerState, request: Request) -> Reply:
    video = state.videos.get(request.query.get("v", ""))
    if video is None or not video.path.exists():
        return pages.not_found()
    start, end = 0, video.size
    # Browsers tell the container from the bytes.
    headers = {"Content-Type": "video/mp4", "Accept-Ranges": "bytes"}
    if wanted := _RANGE.fullmatch(request.headers.get("Range", "")):
        first, last, tail = wanted.groups()
        start = max(0, end - int(tail)) if tail else int(first)
        end = min(end, int(last) + 1) if last else end
        if start >= end:
            return Reply(416, {"Content-Range": f"bytes */{video.size}"})
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{video.size}"
    headers["Content-Length"] = str(end - start)
    return Reply(206 if wanted else 200, headers, stream=_slice(video.path, start, end))


def _slice(path: Path, start: int, end: int) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(start)
        while block := file.read(min(BLOCK, end - file.tell())):
            yield block
