"""Chunk ingest: validates and stores the two sides' uploads, in order and once each."""

import hashlib
import re
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, func, insert, select

from clipduel.broadcast import storage
from clipduel.broadcast.timeline import Take
from clipduel.rules import lifecycle, validate
from clipduel.rules.models import Duel, Person
from clipduel.rules.refusals import Refusal
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import chunks, recordings

_MEDIA_TYPE = re.compile(r'video/(webm|mp4)(; ?codecs=("[\w., ]{1,80}"|[\w., ]{1,80}))?', re.ASCII)
_CLOCK_SLACK_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class Chunk:
    """One uploaded part of a take."""

    side: str
    take: int
    """When its take began, in milliseconds since the duel went live."""
    number: int
    seconds: float
    """How long the take is with this chunk."""
    is_last: bool
    media_type: str
    data: bytes


def lock_name(duel_id: int) -> str:
    """The database write lock for one duel's chunks and recording."""
    return f"chunks {duel_id}"


def receive_chunk(site: Site, me: Person, duel_id: int, chunk: Chunk) -> None:
    """Stores a chunk. An identical repeat changes nothing."""
    digest = hashlib.sha256(chunk.data).hexdigest()
    with site.database.write(lock_name(duel_id)) as link:
        duel = lookups.visible_duel(link, me, duel_id)
        if lifecycle.own_side(duel, me) != chunk.side:
            raise Refusal("forbidden")
        if duel.started_at is None or lookups.find_row(link, recordings, duel_id=duel_id):
            raise Refusal("wrong_state", state=duel.state)
        _check_fields(site, chunk, site.clock.now() - duel.started_at)
        key: dict[str, Any] = {"duel_id": duel_id, "side": chunk.side, "take": chunk.take}
        if known := lookups.find_row(link, chunks, **key, number=chunk.number):
            if known.digest != digest:
                raise Refusal("chunk_differs")
            return
        if chunk.number and not lookups.find_row(link, chunks, **key, number=chunk.number - 1):
            raise Refusal("chunk_early")
        _check_limits(site, link, duel, chunk)
        storage.write_atomically(storage.chunk_path(site, **key, number=chunk.number), chunk.data)
        link.execute(
            insert(chunks).values(
                **key,
                number=chunk.number,
                seconds=chunk.seconds,
                is_last=chunk.is_last,
                media_type=chunk.media_type,
                size=len(chunk.data),
                digest=digest,
            )
        )


def newest_chunk(link: Connection, duel_id: int, side: str) -> Any:
    mine = select(chunks).where(chunks.c.duel_id == duel_id, chunks.c.side == side)
    return link.execute(mine.order_by(chunks.c.take.desc(), chunks.c.number.desc()).limit(1)).first()


def load_takes(site: Site, link: Connection, duel_id: int, side: str) -> list[Take]:
    mine = select(chunks).where(lookups.matching(chunks, duel_id=duel_id, side=side))
    found = []
    for take, group in groupby(link.execute(mine.order_by("take", "number")), lambda row: row.take):
        rows, start = list(group), take / 1000
        paths = tuple(storage.chunk_path(site, duel_id, side, take, row.number) for row in rows)
        found.append(Take(start, start + rows[-1].seconds, rows[0].media_type, paths))
    return found


def _check_fields(site: Site, chunk: Chunk, elapsed: float) -> None:
    if not _MEDIA_TYPE.fullmatch(chunk.media_type):
        raise Refusal("not_a_choice", field="Content-Type", choices="video/webm, video/mp4")
    if not (chunk.data or chunk.is_last):
        raise Refusal("required", field="body")
    latest = elapsed + _CLOCK_SLACK_SECONDS
    validate.integer("take", chunk.take, 0, int(min(latest, site.settings.duel_seconds) * 1000))
    validate.integer("number", chunk.number, 0, site.settings.side_chunks)
    if not 0 <= chunk.seconds <= latest - chunk.take / 1000:
        raise Refusal("invalid", field="seconds")


def _check_limits(site: Site, link: Connection, duel: Duel, chunk: Chunk) -> None:
    totals = select(func.count(), func.count(chunks.c.take.distinct()), func.sum(chunks.c.size))
    count, begun, size = link.execute(
        totals.where(lookups.matching(chunks, duel_id=duel.id, side=chunk.side))
    ).one()
    limits = site.settings
    if (
        count >= limits.side_chunks
        or begun + (chunk.number == 0) > limits.side_takes
        or (size or 0) + len(chunk.data) > limits.side_bytes
    ):
        raise Refusal("broadcast_full")
