"""Finds clips by when they are published. Both ways in are indexed, so only the range asked for is read."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import select

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.queue.tasks import Status
from clipferry.features.scheduling.model import CalendarEntry, stage_of
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.tables.queue import tasks, upload_history

_c, _history = tasks.c, upload_history.c
_SHOWN = [status for status in Status if status is not Status.CANCELLED]


class Agenda(Repository):
    def times(self, start: datetime, end: datetime, channel_id: str | None) -> list[tuple[datetime, str]]:
        """Each clip's time and id, in order. One that went up public has the time of its upload."""
        scheduled = select(_c.due_at, _c.id, _c.channel_id).where(
            _c.status.in_(_SHOWN), _c.due_at >= start, _c.due_at < end
        )
        at_once = (
            select(_history.uploaded_at, _c.id, _c.channel_id)
            .join_from(upload_history, tasks, _c.id == _history.task_id)
            .where(_history.uploaded_at >= start, _history.uploaded_at < end)
            .where(_c.visibility == Visibility.PUBLIC)
        )
        rows = (row for query in (scheduled, at_once) for row in self._connection.execute(query))
        return sorted((at, task_id) for at, task_id, channel in rows if channel_id in (None, channel))

    def entries(self, times: Iterable[tuple[datetime, str]]) -> dict[str, CalendarEntry]:
        at = {task_id: when for when, task_id in times}
        query = select(_c.id, _c.channel_id, _c.title, _c.status)
        return {
            task_id: CalendarEntry(
                task_id, channel, title, at[task_id], stage_of(status, at[task_id], self._now)
            )
            for chunk in in_chunks(at)
            for task_id, channel, title, status in self._connection.execute(query.where(_c.id.in_(chunk)))
        }
