"""Playback: the broadcast's state, chunks and recording, as players poll for them."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, to_thread
from pydantic import BaseModel
from sqlalchemy import Connection, func, select

from clipduel.broadcast import ingest, storage
from clipduel.rules.models import SIDES, Person, State
from clipduel.rules.refusals import Refusal
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import chunks, duels, recordings

T = TypeVar("T")
GetViewer = Callable[[], Person | None]
_THREADS = 4
_JOIN_CHUNKS = 3.5
"""A little more than players stay behind, so that a key frame comes before their place."""


class Feed(BaseModel):
    """A side's newest take. Its chunks are numbered from 0."""

    take: int
    chunks: int
    media_type: str
    is_over: bool


class Recording(BaseModel):
    """How far a finished duel's recording has come."""

    state: Literal["waiting", "merging", "merged", "published", "empty"]
    problem: Literal["merge", "channel", "quota", "upload"] | None = None
    seconds: float | None = None


class Broadcast(BaseModel):
    """What a player needs to follow a duel."""

    state: State
    elapsed: float | None
    """Seconds since the duel went live, by the server's clock."""
    agreed: list[str]
    sides: dict[str, Feed]
    recording: Recording | None
    end_reason: str | None
    is_taken_down: bool
    join_at: dict[str, int]
    """For each side, the chunk from which a viewer who comes late should play."""


class BroadcastCache:
    """Caches each live duel's state in this process for a tenth of a chunk, for all its viewers."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._entries: dict[int, tuple[float, Broadcast]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._threads = CapacityLimiter(_THREADS)

    async def get(self, duel_id: int, get_viewer: GetViewer) -> Broadcast:
        # One viewer reads, and those who ask meanwhile share the answer.
        async with self._locks.setdefault(duel_id, asyncio.Lock()):
            now, span = self._site.clock.now(), self._site.settings.chunk_seconds / 10
            read_at, known = self._entries.get(duel_id, (0, None))
            if known and 0 <= now - read_at < span:
                return known.model_copy(update={"elapsed": (known.elapsed or 0) + now - read_at})
            duel = await self._in_thread(_visible, self._site, get_viewer, duel_id)
            read_at, fresh = await self._in_thread(_read, self._site, duel)
            self._entries = {key: seen for key, seen in self._entries.items() if now - seen[0] < span}
            if duel.state == "live" and not duel.is_taken_down:
                self._entries[duel_id] = read_at, fresh
            return fresh

    async def read_chunk(self, duel_id: int, side: str, take: int, number: int) -> bytes:
        try:
            return await self._in_thread(
                storage.chunk_path(self._site, duel_id, side, take, number).read_bytes
            )
        except FileNotFoundError:
            raise Refusal("not_found") from None

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        """Runs blocking work in a thread pool of its own, so that video never waits behind pages."""
        return await to_thread.run_sync(work, *arguments, limiter=self._threads)


def _read(site: Site, duel: Any) -> tuple[float, Broadcast]:
    with site.database.read() as link:
        newest = {side: ingest.newest_chunk(link, duel.id, side) for side in SIDES}
        recording = _recording(link, duel)
        window = _JOIN_CHUNKS * site.settings.chunk_seconds
        join_at = {side: _first_chunk_within(link, row, window) for side, row in newest.items() if row}
    now = site.clock.now()
    return now, Broadcast(
        state=duel.state,
        elapsed=None if duel.started_at is None else now - duel.started_at,
        agreed=[side for side in SIDES if getattr(duel, f"{side}_agreed_at") is not None],
        sides={
            side: Feed(take=row.take, chunks=row.number + 1, media_type=row.media_type, is_over=row.is_last)
            for side, row in newest.items()
            if row
        },
        recording=recording,
        end_reason=duel.end_reason,
        is_taken_down=duel.is_taken_down,
        join_at=join_at,
    )


def _first_chunk_within(link: Connection, newest: Any, seconds: float) -> int:
    """By time, because chunks are shorter while they stand in for the call."""
    take = lookups.matching(chunks, duel_id=newest.duel_id, side=newest.side, take=newest.take)
    recent = select(func.min(chunks.c.number)).where(take, chunks.c.seconds > newest.seconds - seconds)
    return link.scalar(recent) or 0


def recording_file(site: Site, get_viewer: GetViewer, duel_id: int) -> Path:
    _visible(site, get_viewer, duel_id)
    if not (file := storage.recording_path(site, duel_id)).is_file():
        raise Refusal("not_found")
    return file


def _visible(site: Site, get_viewer: GetViewer, duel_id: int) -> Any:
    with site.database.read() as link:
        duel = lookups.get_row(link, duels, duel_id)
    if duel.is_taken_down:
        viewer = get_viewer()
        with site.database.read() as link:
            lookups.visible_duel(link, viewer, duel_id)
    return duel


def _recording(link: Connection, duel: Any) -> Recording | None:
    if duel.state != "completed":
        return None
    if row := lookups.find_row(link, recordings, duel_id=duel.id):
        return Recording(state=row.state, problem=row.problem, seconds=row.seconds)
    return Recording(state="empty" if duel.is_sample else "waiting")
