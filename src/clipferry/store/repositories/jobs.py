"""Deferred work: a row for each step after an upload, and for each edit of a published clip."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import uuid4

from sqlalchemy import bindparam, delete, exists, func, insert, or_, select, update

from clipferry.domain.problems import Problem
from clipferry.domain.queue.quota import STEP_COSTS
from clipferry.domain.queue.tasks import StepKind, StepStatus
from clipferry.store.repositories.base import AT_ONCE, Repository, in_chunks
from clipferry.store.repositories.tasks import Task
from clipferry.store.tables.queue import jobs

_c = jobs.c
OPEN = (StepStatus.PENDING, StepStatus.WATCHING)

_earlier = jobs.alias("earlier").c
HAS_ITS_TURN = or_(
    _c.kind != StepKind.EDIT,
    ~exists().where(
        _earlier.task_id == _c.task_id,
        _earlier.part < _c.part,
        _earlier.kind == StepKind.EDIT,
        _earlier.status != StepStatus.FAILED,
    ),
)
"""A clip's edits go in the order in which they were made."""
_ADD = insert(jobs)
_UPDATE = update(jobs).where(_c.id == bindparam("job_id"))
_REMOVE = delete(jobs).filter_by(task_id=bindparam("task_id"), kind=bindparam("kind"))
_GROUP = (_c.channel_id, _c.kind, _c.cost)
_WAITING_GROUPS = (
    select(*_GROUP, func.min(_c.not_before))
    .where(_c.status.in_(bindparam("statuses")), HAS_ITS_TURN)
    .group_by(*_GROUP)
)


class Job(NamedTuple):
    id: str
    task_id: str
    channel_id: str
    kind: StepKind
    status: StepStatus
    cost: int
    not_before: datetime
    attempts: int
    write_sent: bool
    """Its write may have reached YouTube, so it must look before it writes again."""
    part: int
    """Which caption track, or the serial of which edit."""
    created_at: datetime
    touched_at: datetime
    problem: Problem | None
    machine: str | None = None
    lease_until: datetime | None = None


class Jobs(Repository):
    def add(self, task: Task, steps: Iterable[tuple[StepKind, int]], **values: Any) -> None:
        common = {
            "task_id": task.id,
            "channel_id": task.channel_id,
            "status": StepStatus.PENDING,
            "not_before": AT_ONCE,
            "attempts": 0,
            "write_sent": False,
            "created_at": self._now,
            "touched_at": self._now,
        }
        rows = [
            common | values | {"id": str(uuid4()), "kind": kind, "part": part, "cost": STEP_COSTS[kind]}
            for kind, part in steps
        ]
        self._connection.execute(_ADD, rows)

    def add_edits(self, tasks: Iterable[Task], serial: int) -> None:
        """They are done in this order."""
        for place, task in enumerate(tasks):
            self.add(task, [(StepKind.EDIT, serial)], created_at=self._now + timedelta(microseconds=place))

    def exists(self, job_id: str) -> bool:
        return self._connection.scalar(select(_c.id).where(_c.id == job_id)) is not None

    def make_due(self, task_id: str, kind: StepKind) -> None:
        waiting = update(jobs).filter_by(task_id=task_id, kind=kind, status=StepStatus.PENDING)
        self._connection.execute(waiting.values(not_before=AT_ONCE, problem=None))

    def update(self, job_id: str, **values: Any) -> None:
        self._connection.execute(_UPDATE, values | {"job_id": job_id, "touched_at": self._now})

    def remove(self, task_id: str, kind: StepKind) -> None:
        self._connection.execute(_REMOVE, {"task_id": task_id, "kind": kind})

    def drop(self, job_id: str) -> None:
        self._connection.execute(delete(jobs).where(_c.id == job_id))

    def remove_edits(self, task_id: str, serials: range) -> bool:
        """Returns whether there were any."""
        of_task = delete(jobs).filter_by(task_id=task_id, kind=StepKind.EDIT)
        within = of_task.where(_c.part >= serials.start, _c.part < serials.stop)
        return bool(self._connection.execute(within).rowcount)

    def soonest(self, channel_id: str, kind: StepKind, limit: int) -> list[Job]:
        query = select(jobs).filter_by(channel_id=channel_id, kind=kind).where(_c.status.in_(OPEN))
        query = query.where(HAS_ITS_TURN).order_by(_c.not_before, _c.created_at).limit(limit)
        return [Job(**row) for row in self._connection.execute(query).mappings()]

    def waiting_groups(self, statuses: Collection[StepStatus]) -> list[tuple[str, StepKind, int, datetime]]:
        """(channel, kind, cost, the soonest `not_before`)."""
        rows = self._connection.execute(_WAITING_GROUPS, {"statuses": list(statuses)})
        return [(row[0], row[1], row[2], row[3]) for row in rows]

    def of_tasks(self, task_ids: Iterable[str]) -> dict[str, list[Job]]:
        found = [Job(**row._mapping) for row in self._among(select(jobs), _c.task_id, task_ids)]
        by_task: dict[str, list[Job]] = {}
        for job in sorted(found, key=lambda job: (list(StepKind).index(job.kind), job.part)):
            by_task.setdefault(job.task_id, []).append(job)
        return by_task

    def failed_since(self, since: datetime) -> set[str]:
        """The ids of their tasks."""
        failed = select(_c.task_id).where(_c.status == StepStatus.FAILED, _c.touched_at >= since)
        return set(self._connection.scalars(failed))

    def retry_failed(self, task_ids: Collection[str] | None) -> set[str]:
        """Returns the ids of their tasks."""
        values = {"status": StepStatus.PENDING, "attempts": 0, "not_before": AT_ONCE, "problem": None}
        failed = self._connection.execute(select(_c.id, _c.task_id).where(_c.status == StepStatus.FAILED))
        wanted = None if task_ids is None else set(task_ids)
        chosen = {job_id: task_id for job_id, task_id in failed if wanted is None or task_id in wanted}
        retry = update(jobs).values(touched_at=self._now, **values)
        for chunk in in_chunks(chosen):
            self._connection.execute(retry.where(_c.id.in_(chunk)))
        return set(chosen.values())

    def look_again(self, channels: Collection[str]) -> None:
        """Makes every look at a video that was still processing due now."""
        watching = update(jobs).where(_c.status == StepStatus.WATCHING, _c.problem.is_(None))
        self._connection.execute(watching.where(_c.channel_id.in_(channels)).values(not_before=AT_ONCE))

    def doubt_all_writes(self) -> None:
        self._connection.execute(update(jobs).where(_c.status != StepStatus.DONE).values(write_sent=True))

    def doubt_repeatable_writes(self) -> None:
        """Those that YouTube would take twice, and that cost one unit to look for."""
        repeatable = _c.kind.in_((StepKind.PLAYLIST, StepKind.COMMENT))
        self._connection.execute(update(jobs).where(_c.status.in_(OPEN), repeatable).values(write_sent=True))

    def units_owed(self) -> int:
        return self._connection.scalar(select(func.sum(_c.cost)).where(_c.status == StepStatus.PENDING)) or 0

    def edit_units_owed(self) -> int:
        owed = select(func.sum(_c.cost)).where(_c.status == StepStatus.PENDING, _c.kind == StepKind.EDIT)
        return self._connection.scalar(owed) or 0
