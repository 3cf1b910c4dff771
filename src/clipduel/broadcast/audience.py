"""What players ask for again and again, so each answer reads as little as it can."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection

from clipduel.broadcast import files, intake
from clipduel.rules.refusals import Refusal
from clipduel.rules.shapes import SIDES, Person, State
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import duels, recordings

WhoAsks = Callable[[], Person | None]


class Feed(BaseModel):
    """A side's newest take. Its chunks are numbered from 0."""

    take: int
    chunks: int
    media_type: str
    is_over: bool


class Recording(BaseModel):
    state: Literal["waiting", "merging", "merged", "published", "empty"]
    problem: Literal["merge", "channel", "quota", "upload"] | None = None
    seconds: float | None = None


class Broadcast(BaseModel):
    state: State
    elapsed: float | None
    """Seconds since the duel went live, by the server's clock."""
    agreed: list[str]
    sides: dict[str, Feed]
    recording: Recording | None


def broadcast(site: Site, who_asks: WhoAsks, duel_id: int) -> Broadcast:
    duel = _visible(site, who_asks, duel_id)
    with site.database.read() as link:
        newest = {side: intake.newest(link, duel_id, side) for side in SIDES}
        recording = _recording(link, duel)
    return Broadcast(
        state=duel.state,
        elapsed=None if duel.started_at is None else site.clock.now() - duel.started_at,
        agreed=[side for side in SIDES if getattr(duel, f"{side}_agreed_at") is not None],
        sides={
            side: Feed(take=row.take, chunks=row.number + 1, media_type=row.media_type, is_over=row.is_last)
            for side, row in newest.items()
            if row
        },
        recording=recording,
    )


def chunk(site: Site, who_asks: WhoAsks, duel_id: int, side: str, take: int, number: int) -> bytes:
    _visible(site, who_asks, duel_id)
    try:
        return files.chunk(site, duel_id, side, take, number).read_bytes()
    except FileNotFoundError:
        raise Refusal("not_found") from None


def recording_file(site: Site, who_asks: WhoAsks, duel_id: int) -> Path:
    _visible(site, who_asks, duel_id)
    if not (file := files.recording(site, duel_id)).is_file():
        raise Refusal("not_found")
    return file


def _visible(site: Site, who_asks: WhoAsks, duel_id: int) -> Any:
    with site.database.read() as link:
        duel = lookups.row(link, duels, duel_id)
    if duel.is_taken_down:
        viewer = who_asks()
        with site.database.read() as link:
            lookups.visible_duel(link, viewer, duel_id)
    return duel


def _recording(link: Connection, duel: Any) -> Recording | None:
    if duel.state != "completed":
        return None
    if row := lookups.first(link, recordings, duel_id=duel.id):
        return Recording(state=row.state, problem=row.problem, seconds=row.seconds)
    return Recording(state="empty" if duel.is_sample else "waiting")
