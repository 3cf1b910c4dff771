"""The resumable upload. The bytes on disk say how far a session is, so a crash needs no repair."""

import re
import threading
import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from clipferry.practice import metadata, videos
from clipferry.practice.faults import CHANNEL_CAPPED
from clipferry.practice.http_messages import BLOCK, HangUp, Reply, Request, json_reply, refusal
from clipferry.practice.lists import with_parts
from clipferry.practice.records import ServerState, SessionRecord, new_id
from clipferry.practice.values import whole_number

UNIT = 256 * 1024
_MAX_BYTES = 256 * 2**30
_CONTENT_RANGE = re.compile(r"bytes ([0-9]{1,19})-([0-9]{1,19})/([0-9]{1,19})")


def open_session(state: ServerState, request: Request) -> Reply:
    if request.query.get("uploadType") != "resumable":
        raise refusal(400, "badRequest", "uploadType must be resumable.")
    document = request.document()
    request.parts(metadata.WRITABLE_PARTS, document)
    total = whole_number(request.headers.get("X-Upload-Content-Length"))
    if not total:
        raise refusal(400, "mediaBodyRequired", "X-Upload-Content-Length must give the video's size.")
    if total > _MAX_BYTES:
        raise refusal(413, "uploadTooLarge", "The video is too large.")
    if not request.headers.get("X-Upload-Content-Type", "").startswith(
        ("video/", "application/octet-stream")
    ):
        raise refusal(400, "badContent", "X-Upload-Content-Type must be a video's.")
    notify = request.query.get("notifySubscribers", "true")
    if notify not in ("true", "false"):
        raise refusal(400, "invalidParameter", "notifySubscribers must be true or false.")
    parts = metadata.for_insert(document)
    metadata.check_description_length(document, in_bytes=state.rules.description_limit_in_bytes)
    _check_cap(state, request.channel_id)
    session = state.sessions.add(
        new_id(40),
        channel_id=request.channel_id,
        video_id=new_id(11),
        opened_at=state.now(),
        metadata=parts,
        notify_subscribers=notify == "true",
        total=total,
        has_stub=state.rules.list_stubs,
    )
    location = f"http://{request.headers['Host']}{request.path}?uploadType=resumable&upload_id={session.id}"
    return Reply(200, {"Location": location})


def query(state: ServerState, request: Request) -> Reply:
    session = _take_over(state, request)
    if request.body.length or request.headers["Content-Range"] not in (
        f"bytes */{session.total}",
        "bytes */*",
    ):
        raise refusal(400, "badContent", "A status query is empty, and names the video's size.")
    return _status(state, session)


def send(
    state: ServerState,
    request: Request,
    stopping: threading.Event,
    up_to: int | None = None,
    exact: bool = False,
) -> Reply:
    """Takes the lock block by block. A request cut at `up_to` counts as broken, unless that is `exact`."""
    with state.lock:
        session = _take_over(state, request)
        turn, first = session.turn, _first_byte(request, session)
        if session.answer or first != _kept(state, session):
            return _status(state, session)
        file = _path(state, session).open("ab", buffering=0)
        file.truncate(first)
    with file:
        for block in _paced(state, request, stopping, up_to):
            with state.lock:
                if session.turn != turn:
                    raise HangUp
                file.write(block)
    with state.lock:
        if session.turn != turn:
            raise HangUp
        reached = first + request.body.taken
        if reached == session.total:
            _finish(state, session)
        elif exact or request.body.taken == request.body.length:
            session.confirmed = reached
            session.save()
        return _status(state, session)


def expire(state: ServerState, session: SessionRecord, status: int = 404) -> None:
    session.turn += 1
    session.gone_status = status
    session.save()
    if not session.answer and not state.videos.get(session.video_id):
        # Emptied, not removed: Windows cannot remove a file that a stalled request holds open.
        _path(state, session).write_bytes(b"")


def _check_cap(state: ServerState, channel_id: str) -> None:
    if state.rules.channel_daily_cap is None:
        return
    since = state.now() - timedelta(days=1)
    recent = sum(
        session.channel_id == channel_id and session.opened_at > since
        for session in state.sessions.all()
        if session.answer or not session.gone_status
    )
    if recent >= state.rules.channel_daily_cap:
        raise CHANNEL_CAPPED.refusal()


def _take_over(state: ServerState, request: Request) -> SessionRecord:
    """From now on, an older request on this session can add nothing to it."""
    session = state.sessions.get(request.query.get("upload_id", ""))
    if session is None or session.channel_id != request.channel_id:
        raise refusal(404, "notFound", "Not Found")
    if session.gone_status in (404, 410):
        raise refusal(session.gone_status, "notFound", "The upload session has expired.")
    if session.gone_status:
        raise refusal(session.gone_status, "badRequest", "The upload session cannot go on.")
    session.turn += 1
    if not session.answer and state.videos.get(session.video_id):
        # The server was killed between making the video and noting that.
        _finish(state, session)
    return session


def _first_byte(request: Request, session: SessionRecord) -> int:
    stated = _CONTENT_RANGE.fullmatch(request.headers.get("Content-Range", ""))
    if stated is None:
        raise refusal(400, "badContent", "Content-Range must read: bytes FIRST-LAST/TOTAL.")
    first, last, total = map(int, stated.groups())
    if total != session.total or not first <= last < total or last - first + 1 != request.body.length:
        raise refusal(400, "badContent", "Content-Range disagrees with the body or the video's size.")
    if last + 1 < total and request.body.length % UNIT:
        raise refusal(400, "badContent", f"Every chunk but the last must be a multiple of {UNIT} bytes.")
    return first


def _paced(
    state: ServerState, request: Request, stopping: threading.Event, up_to: int | None
) -> Iterator[bytes]:
    due = time.monotonic()
    for block in request.body.blocks(up_to, BLOCK // 8 if state.rules.bytes_per_second else UNIT):
        if rate := state.rules.bytes_per_second:
            due += len(block) / rate
            if stopping.wait(max(0, due - time.monotonic())):
                raise HangUp
        yield block


def _path(state: ServerState, session: SessionRecord) -> Path:
    return state.videos.folder / f"{session.video_id}.video"


def _kept(state: ServerState, session: SessionRecord) -> int:
    path = _path(state, session)
    on_disk = min(path.stat().st_size if path.exists() else 0, session.total - 1)
    confirmed = min(session.confirmed, on_disk)
    return confirmed + (on_disk - confirmed) // UNIT * UNIT


def _finish(state: ServerState, session: SessionRecord) -> None:
    video = state.videos.get(session.video_id) or videos.create(
        state,
        session.video_id,
        session.channel_id,
        session.metadata,
        state.now(),
        size=session.total,
        notify_subscribers=session.notify_subscribers,
    )
    session.answer = with_parts(videos.shown(state, video), metadata.WRITABLE_PARTS)
    session.metadata = {}
    session.save()
    videos.process(state, video)


def _status(state: ServerState, session: SessionRecord) -> Reply:
    if session.answer:
        return json_reply(session.answer, state.rules.final_status)
    kept = _kept(state, session)
    return Reply(308, {"Range": f"bytes=0-{kept - 1}"} if kept else {})
