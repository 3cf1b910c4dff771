"""Finds clips by when they are published. Both ways in are indexed, so only the range asked for is read."""

from datetime import datetime

from sqlalchemy import func, select

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import Status
from clipferry.features.scheduling.model import Upcoming
from clipferry.store.repositories.base import Repository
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

    def upcoming(self) -> Upcoming | None:
        query = select(func.count(), func.min(_c.due_at), func.max(_c.due_at)).where(
            _c.status == Status.COMPLETED, _c.due_at > self._now, _c.due_at < NEVER, _c.video_id.is_not(None)
        )
        found = Upcoming(*self._connection.execute(query).one())
        return found if found.clips else None
