"""The job `merge`, after a duel: waiting > merging > merged. Any step may be cut off and rerun."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, delete, insert, update

from clipduel.broadcast import ingest, storage, timeline
from clipduel.broadcast.merging import SideBySideMerger
from clipduel.rules.models import SIDES, Duel
from clipduel.services import jobs
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import chunks, duels, recordings


def run(site: Site, duel_id: int) -> float | None:
    """Merges a finished duel's chunks. Gives the time to run again, or None when done."""
    if not _close_ingest(site, duel_id):
        return site.clock.now() + site.settings.chunk_seconds
    duel, recording = _read(site, duel_id)
    if recording.state == "merging":
        try:
            _merge(site, duel)
        except Exception:
            with site.database.write(ingest.lock_name(duel_id)) as link:
                _update_if_in_state(link, duel_id, "merging", problem="merge")
            raise
        duel, recording = _read(site, duel_id)
    shutil.rmtree(storage.chunk_folder(site, duel_id), ignore_errors=True)
    if recording.state == "merged":
        with site.database.write() as link:
            jobs.schedule(link, "publish", duel_id, site.clock.now())
    return None


def _close_ingest(site: Site, duel_id: int) -> bool:
    """Stops taking chunks once both sides have sent their last, or time is up. True if it has stopped."""
    with site.database.write(ingest.lock_name(duel_id)) as link:
        if lookups.find_row(link, recordings, duel_id=duel_id):
            return True
        newest = [ingest.newest_chunk(link, duel_id, side) for side in SIDES]
        deadline = lookups.get_row(link, duels, duel_id).ended_at + site.settings.late_chunk_seconds
        if site.clock.now() < deadline and not all(chunk and chunk.is_last for chunk in newest):
            return False
        link.execute(insert(recordings).values(duel_id=duel_id, state="merging"))
        return True


def _merge(site: Site, duel: Duel) -> None:
    with site.database.read() as link:
        sides = [ingest.load_takes(site, link, duel.id, side) for side in SIDES]
    lasted = (duel.ended_at or 0) - (duel.started_at or 0)
    frames = timeline.total_frames(lasted, (take for takes in sides for take in takes))
    if not frames:
        with site.database.write(ingest.lock_name(duel.id)) as link:
            _replace_chunks(link, duel.id, state="empty")
        return
    # A folder for each try, since a killed server's ffmpeg may still be writing in the last one.
    with tempfile.TemporaryDirectory(prefix="merge-", dir=storage.chunk_folder(site, duel.id)) as folder:
        merger = SideBySideMerger(Path(folder), frames, site.settings.picture_height)
        video = merger.merge(sides, f"clipduel-{duel.id}")
        seconds = frames / timeline.FRAMES_A_SECOND
        publish_at = site.clock.now() + site.settings.publish_hold_seconds
        with site.database.write(ingest.lock_name(duel.id)) as link:
            if _replace_chunks(link, duel.id, state="merged", seconds=seconds, publish_at=publish_at):
                storage.replace_durably(video, storage.recording_path(site, duel.id))


def _replace_chunks(link: Connection, duel_id: int, **values: object) -> bool:
    link.execute(delete(chunks).where(chunks.c.duel_id == duel_id))
    return _update_if_in_state(link, duel_id, "merging", problem=None, **values)


def _read(site: Site, duel_id: int) -> tuple[Duel, Any]:
    with site.database.read() as link:
        return lookups.duel(link, duel_id), lookups.find_row(link, recordings, duel_id=duel_id)


def _update_if_in_state(link: Connection, duel_id: int, was: str, **values: object) -> bool:
    still_there = lookups.matching(recordings, duel_id=duel_id, state=was)
    return bool(link.execute(update(recordings).where(still_there).values(values)).rowcount)
