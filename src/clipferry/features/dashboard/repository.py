"""The Dashboard's own questions. Each reads a few rows through an index, however long the queue."""

from collections.abc import Collection
from datetime import datetime
from itertools import groupby

from sqlalchemy import func, select

from clipferry.domain.queue.tasks import Status
from clipferry.features.dashboard.model import ActiveUpload, ActivityEvent
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import logs, tasks, upload_history

_tasks, _logs = tasks.c, logs.c
_ROUTINE = "session_opened"
_PAGE = 12


class DashboardRepository(Repository):
    def sending(self) -> dict[int, ActiveUpload]:
        """By worker, of this machine."""
        columns = (_tasks.title, _tasks.bytes_sent, _tasks.size, _tasks.speed_bps, _tasks.problem)
        active = select(_tasks.worker, *columns).filter_by(status=Status.ACTIVE)
        rows = self._connection.execute(active.filter_by(machine=self._machine or None))
        return {worker: ActiveUpload(*rest) for worker, *rest in rows if worker}

    def pending_among(self, task_ids: Collection[str]) -> set[str]:
        rows = self._connection.execute(select(_tasks.id, _tasks.status).where(_tasks.id.in_(task_ids)))
        return {row.id for row in rows if row.status == Status.PENDING}

    def uploaded_since(self, since: datetime) -> int:
        query = select(func.count()).where(upload_history.c.uploaded_at >= since)
        return self._connection.execute(query).scalar_one()

    def recent_events(self, most: int) -> list[ActivityEvent]:
        """The newest first. What one command did to many clips is one event."""
        newest = (
            select(_logs.id, _logs.at, _logs.event, _logs.problem, _tasks.title)
            .join_from(logs, tasks)
            .where(_logs.event != _ROUTINE)
            .order_by(_logs.at.desc(), _logs.id.desc())
            .limit(_PAGE)
        )
        found: list[ActivityEvent] = []
        while len(found) < most:
            rows = self._connection.execute(newest.where(_logs.at < found[-1].at) if found else newest).all()
            for (at, event), group in groupby(rows, lambda row: (row.at, row.event)):
                last, *others = group
                is_cut = len(rows) == _PAGE and rows[-1].id == (others or [last])[-1].id
                clips = last.id - self._first_id(at, event) + 1 if is_cut else 1 + len(others)
                found.append(ActivityEvent(at, event, last.problem, last.title, clips))
            if len(rows) < _PAGE:
                break
        return found[:most]

    def _first_id(self, at: datetime, event: str) -> int:
        """One command's rows are numbered in a run, so there is no need to count them."""
        first = select(_logs.id).filter_by(at=at, event=event).order_by(_logs.id).limit(1)
        return int(self._connection.execute(first).scalar_one())
