"""What the search for clips that were sent from elsewhere asks about the queue."""

from datetime import datetime

from sqlalchemy import func, select

from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.tasks import Task
from clipferry.store.tables.queue import tasks

_c = tasks.c
_UNSENT = _c.status.in_([status for status in Status if status is not Status.COMPLETED])


class Unsent(Repository):
    def titles(self) -> set[str]:
        return set(self._connection.scalars(select(_c.title).where(_UNSENT)))

    def queued_since(self) -> datetime:
        return self._connection.scalar(select(func.min(_c.created_at)).where(_UNSENT)) or self._now

    def may_have_made(self, namesake: Task, *, is_whole: bool) -> bool:
        """Whether a session of ours may have left a video with this title, whole or unfinished."""
        began = _c.final_sent if is_whole else _c.sessions_opened > 0
        query = select(_c.id).filter_by(channel_id=namesake.channel_id, title=namesake.metadata.title)
        return self._connection.scalar(query.where(began).limit(1)) is not None
