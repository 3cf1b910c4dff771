"""Looks on the channel for queued clips that a copy of this data folder has sent.

A folder cannot know that it was copied, so every lone seller's looks: once after a start, then hourly.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from clipferry.domain.queue.upload_match import Video
from clipferry.store.database import Database
from clipferry.store.repositories.base import AT_ONCE
from clipferry.store.repositories.state import SENT_ELSEWHERE_KEY
from clipferry.store.repositories.tasks import Task
from clipferry.store.repositories.unsent import Unsent

_LOOK_EVERY = timedelta(hours=1)
_OVERLAP = timedelta(hours=1)


@dataclass
class CopyCheck:
    """One for each process."""

    last_serial_at_start: int
    _looked_at: dict[str, datetime] = field(default_factory=dict)
    _looking: threading.Lock = field(default_factory=threading.Lock)

    def suspects(
        self, task: Task, database: Database, unrecorded_since: Callable[[datetime], list[Video]]
    ) -> list[str]:
        """The ids of videos with this clip's title that this folder has no record of."""
        now, key = database.now(), SENT_ELSEWHERE_KEY + task.channel_id
        if task.serial > self.last_serial_at_start and now - task.created_at < _LOOK_EVERY:
            return []
        with self._looking:
            looked_at = self._looked_at.get(task.channel_id)
            if looked_at is None or abs(now - looked_at) >= _LOOK_EVERY:
                _look(key, database, unrecorded_since)
                self._looked_at[task.channel_id] = now
        with database.read() as tx:
            titles = (tx.state.get(key) or {}).get("titles", {})
            namesakes = [video for video, title in titles.items() if title == _plain(task.metadata.title)]
            return sorted(set(namesakes) - tx.history.recorded(namesakes))


def _look(key: str, database: Database, unrecorded_since: Callable[[datetime], list[Video]]) -> None:
    """Reads on from where the last look ended, and keeps only what a queued clip could be."""
    with database.read() as tx:
        now, kept = tx.now, tx.state.get(key)
        last = datetime.fromisoformat(kept["at"]) if kept else tx.using(Unsent).queued_since()
    # A time in the future is a wrong clock's, and says nothing of how far back to read.
    found = unrecorded_since(AT_ONCE if last > now + _OVERLAP else min(last, now) - _OVERLAP)
    titles = (kept["titles"] if kept else {}) | {video.id: _plain(video.title) for video in found}
    with database.read() as tx:
        queued = set(map(_plain, tx.using(Unsent).titles() if titles else ()))
    with database.write() as tx:
        wanted = {video: title for video, title in titles.items() if title in queued}
        tx.state.put(key, {"at": now.isoformat(), "titles": wanted})


def _plain(title: str) -> str:
    return " ".join(title.split())
