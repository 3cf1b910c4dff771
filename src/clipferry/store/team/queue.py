"""Tasks and jobs as one of a team's computers sees them: at its own paths, without those it passed on."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Select,
    Text,
    bindparam,
    exists,
    false,
    func,
    select,
    true,
    union_all,
    update,
)

from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import Status, StepKind, StepStatus
from clipferry.store.columns import UtcTime
from clipferry.store.repositories.jobs import HAS_ITS_TURN, OPEN, Job, Jobs
from clipferry.store.repositories.tasks import Claim, Task, Tasks
from clipferry.store.tables.listing import task_tallies
from clipferry.store.tables.queue import AT_FRONT, jobs, tasks
from clipferry.store.team.access import Access
from clipferry.store.team.file_locations import FileLocations
from clipferry.store.team.invalid_rows import readable_or_blank
from clipferry.store.team.machine_skips import MachineSkips, is_skipped, own_skip_of
from clipferry.store.team.tables import LEASE_END, ME, passes

_task, _job = tasks.c, jobs.c
_TIME_TO_OPEN = timedelta(seconds=2)
"""So long, another computer's claim counts as about to open a session. It may have no network."""

_PENDING = _task.status == Status.PENDING
_CHANNELS = (
    func.unnest(bindparam("channels", type_=ARRAY(Text))).table_valued("id").render_derived("channels")
)
_OF_CHANNEL = (_PENDING, _task.channel_id == _CHANNELS.c.id)


def _next_in_line(*conditions: ColumnElement[bool], order: Sequence[str], locking: bool) -> Select[Any]:
    """The first of each channel's first. So it reads past no clips of a channel that is held, or not ours."""
    is_due = (_task.not_before <= bindparam("now"), ~is_skipped(_task.id))
    own = select(tasks).where(*_OF_CHANNEL, *is_due, *conditions).order_by(*(_task[name] for name in order))
    own = own.limit(bindparam("most"))
    first = (own.with_for_update(skip_locked=True, of=tasks) if locking else own).lateral()
    of_all = select(first).select_from(_CHANNELS.join(first, true()))
    return of_all.order_by(*(first.c[name] for name in order)).limit(bindparam("most"))


def _lines(*, resuming: bool, locking: bool) -> list[Select[Any]]:
    if resuming:
        return [_next_in_line(_task.session.is_not(None), order=(), locking=locking)]
    return [
        _next_in_line(_task.session.is_(None), AT_FRONT, order=("position",), locking=locking),
        _next_in_line(_task.session.is_(None), order=("due_at", "position"), locking=locking),
    ]


_IN_LINE = {resuming: _lines(resuming=resuming, locking=False) for resuming in (True, False)}
_TO_CLAIM = {resuming: _lines(resuming=resuming, locking=True) for resuming in (True, False)}
_LEASE = update(tasks).where(_task.id == bindparam("task_id")).values(machine=ME, lease_until=LEASE_END)
_IS_OPENING = _task.session.is_(None) & ((_task.machine == ME) | (_task.touched_at > bindparam("lately")))
_CLAIMS = select(_task.id, _task.claim, _task.channel_id, _IS_OPENING).where(_task.status == Status.ACTIVE)
_HAS_SESSION = _task.session.is_not(None)
_TASK_DUE = func.greatest(_task.not_before, passes.c.until, type_=UtcTime)
_PENDING_CHANNELS = select(task_tallies.c.channel_id).filter_by(status=Status.PENDING).distinct().subquery()
_FIRST_PLAIN = (
    select(_task.not_before)
    .where(_PENDING, _task.channel_id == _PENDING_CHANNELS.c.channel_id, ~_HAS_SESSION)
    .where(~exists().where(own_skip_of(_task.id)))
    .order_by(_task.not_before)
    .limit(1)
    .lateral()
)
_WAIT = (_task.channel_id, _HAS_SESSION, _TASK_DUE)
# Of the many that have no session and were not passed on, an index gives each channel's soonest.
_WAITS = union_all(
    select(*_WAIT).outerjoin(passes, own_skip_of(_task.id)).where(_PENDING, _HAS_SESSION),
    select(*_WAIT).join(passes, own_skip_of(_task.id)).where(_PENDING),
    select(_PENDING_CHANNELS, false(), _FIRST_PLAIN).join_from(_PENDING_CHANNELS, _FIRST_PLAIN, true()),
).subquery()
_WAITING_TASKS = select(_WAITS.c[0], _WAITS.c[1], func.min(_WAITS.c[2])).group_by(_WAITS.c[0], _WAITS.c[1])
_GROUP = (_job.channel_id, _job.kind, _job.cost)
_WAITING_JOBS = (
    select(*_GROUP, func.min(func.greatest(_job.not_before, passes.c.until, type_=UtcTime)))
    .select_from(jobs.outerjoin(passes, own_skip_of(_job.id)))
    .where(_job.status.in_(bindparam("statuses")), HAS_ITS_TURN)
    .group_by(*_GROUP)
)
_SOONEST_JOBS = (
    select(jobs)
    .filter_by(channel_id=bindparam("channel"), kind=bindparam("kind"))
    .where(_job.status.in_(OPEN), HAS_ITS_TURN, ~is_skipped(_job.id))
    .order_by(_job.not_before, _job.created_at)
    .limit(bindparam("most"))
)


class TeamTasks(Tasks):
    @cached_property
    def places(self) -> FileLocations:
        return FileLocations(self._connection, self._now)

    def fetch(self, query: Select[Any], **parameters: Any) -> list[Task]:
        found = [readable_or_blank(task, self._now) for task in super().fetch(query, **parameters)]
        own = self.places.own(task.id for task in found)
        return [self._placed(task, *own.get(task.id, (task.root, task.relative_path))) for task in found]

    def update_many(self, values_by_id: Mapping[str, dict[str, Any]]) -> None:
        super().update_many(values_by_id)
        queued_anew = [task_id for task_id, values in values_by_id.items() if "root" in values]
        self.places.forget(queued_anew)
        MachineSkips(self._connection, self._now).withdraw(queued_anew)

    def claims(self) -> list[Claim]:
        values = {"me": self._machine, "lately": self._now - _TIME_TO_OPEN}
        return [Claim(*row) for row in self._connection.execute(_CLAIMS, values)]

    def next_due(self, channels: Collection[str], *, resuming: bool, claiming: bool = False) -> Task | None:
        for query in (_TO_CLAIM if claiming else _IN_LINE)[resuming] if channels else ():
            if found := self.fetch(query, channels=list(channels), now=self._now, me=self._machine, most=1):
                return found[0]
        return None

    def coming_up(self, channels: Collection[str], most: int) -> list[Task]:
        values = {"channels": list(channels), "now": self._now, "me": self._machine, "most": most}
        queries = (query for line in _IN_LINE.values() for query in line)
        return list({task.id: task for query in queries for task in self.fetch(query, **values)}.values())

    def start(self, claimed: Task, lease_seconds: float) -> None:
        values = {"status": claimed.status, "claim": claimed.claim, "worker": claimed.worker, "speed_bps": 0}
        lease = {"me": self._machine, "span": timedelta(seconds=lease_seconds)}
        self._connection.execute(_LEASE, self._with_derived(values) | lease | {"task_id": claimed.id})

    def waiting_groups(self) -> list[tuple[str, bool, datetime]]:
        rows = self._connection.execute(_WAITING_TASKS, {"me": self._machine})
        return [(channel, resuming, soonest) for channel, resuming, soonest in rows]

    def parked(self) -> list[tuple[str, Path]]:
        """A team parks nothing, but a seller's queue may have brought some along."""
        may_publish = Access(self._connection, self._now).rights().may_publish
        found = self._where(_task.status == Status.PENDING, _task.not_before == NEVER)
        return [(task.id, task.path) for task in found if may_publish(task.channel_id)]

    def move(self, task_id: str, path: Path) -> None:
        """For this computer. The others look there too, if it is on a drive and they lack the file."""
        self.places.put(task_id, self.channels_of([task_id])[task_id], path)
        MachineSkips(self._connection, self._now).withdraw_own([task_id])

    def _placed(self, task: Task, root: str, name: str) -> Task:
        here = self.places.local(root)
        is_same = (here, name) == (task.root, task.relative_path)
        return task if is_same else task._replace(root=here, relative_path=name)

    def _with_derived(self, values: dict[str, Any]) -> dict[str, Any]:
        derived = super()._with_derived(values)
        return derived | {"root": self.places.stored(values["root"])} if "root" in values else derived


class TeamJobs(Jobs):
    def soonest(self, channel_id: str, kind: StepKind, limit: int) -> list[Job]:
        values = {"channel": channel_id, "kind": kind, "most": limit, "me": self._machine, "now": self._now}
        return [Job(**row) for row in self._connection.execute(_SOONEST_JOBS, values).mappings()]

    def waiting_groups(self, statuses: Collection[StepStatus]) -> list[tuple[str, StepKind, int, datetime]]:
        rows = self._connection.execute(_WAITING_JOBS, {"statuses": list(statuses), "me": self._machine})
        return [(channel, kind, cost, soonest) for channel, kind, cost, soonest in rows]
