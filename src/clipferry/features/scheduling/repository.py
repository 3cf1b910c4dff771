"""Finds clips by when they are published. Both ways in are indexed, so only the range asked for is read."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import UNDER_WAY, Status
from clipferry.features.scheduling.model import Upcoming
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import tasks, upload_history

_c, _history = tasks.c, upload_history.c
_SHOWN = [status for status in Status if status is not Status.CANCELLED]
_COUNT = select(func.count()).where(
    _c.status.in_(_SHOWN), _c.due_at >= bindparam("start"), _c.due_at < bindparam("end")
)
_LAST = (
    select(_c.channel_id, _c.due_at)
    .where(_c.status == bindparam("status"), _c.due_at.between(bindparam("start"), bindparam("until")))
    .where(_c.channel_id.not_in(bindparam("met", expanding=True)))
    .order_by(_c.due_at.desc())
    .limit(1)
)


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

    def count(self, start: datetime, end: datetime) -> int:
        """Of the clips whose publish time is from `start` until just before `end`."""
        return self._connection.execute(_COUNT, {"start": start, "end": end}).scalar_one()

    def last_times(
        self, start: datetime, channel_ids: Collection[str], end: datetime = NEVER
    ) -> dict[str, datetime]:
        """Each channel's last publish time from `start` until just before `end`."""
        last: dict[str, datetime] = {}
        # Each status is read back from its end until every channel is met. GROUP BY would sort every row.
        for status in _SHOWN:
            met, until = set[str](), end - timedelta(seconds=1)
            while not met.issuperset(channel_ids):
                within = {"status": status, "start": start, "until": until, "met": list(met)}
                if (row := self._connection.execute(_LAST, within).first()) is None:
                    break
                channel_id, until = row
                met.add(channel_id)
                last[channel_id] = max(until, last.get(channel_id, until))
        return {channel_id: at for channel_id, at in last.items() if channel_id in channel_ids}

    def public_on_upload(self) -> int:
        query = select(func.count()).where(_c.status.in_(UNDER_WAY), _c.visibility == Visibility.PUBLIC)
        return self._connection.execute(query).scalar_one()

    def upcoming(self) -> Upcoming | None:
        query = select(func.count(), func.min(_c.due_at), func.max(_c.due_at)).where(
            _c.status == Status.COMPLETED, _c.due_at > self._now, _c.due_at < NEVER, _c.video_id.is_not(None)
        )
        found = Upcoming(*self._connection.execute(query).one())
        return found if found.clips else None
