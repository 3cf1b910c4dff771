"""Which computer works on a task or a job, and until when, on the database's clock."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import BindParameter, bindparam, case, exists, or_, select, update

from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import jobs, tasks
from clipferry.store.team.tables import DATABASE_NOW, LEASE_END, ME

_task, _job = tasks.c, jobs.c
_IDS: BindParameter[list[str]] = bindparam("ids")
_FREE = {"machine": None, "lease_until": None}
_ACTIVE = _task.status == Status.ACTIVE

_RENEW_TASKS = update(tasks).where(_task.id.in_(_IDS), _task.machine == ME, _ACTIVE).returning(_task.id)
_RENEW_JOBS = update(jobs).where(_job.id.in_(_IDS), _job.machine == ME).returning(_job.id)
_RENEW = [statement.values(lease_until=LEASE_END) for statement in (_RENEW_TASKS, _RENEW_JOBS)]
_RELEASE_JOBS = _RENEW_JOBS.values(_FREE)
_JOBS_ELSEWHERE = select(_job.channel_id).where(_job.machine != ME, _job.lease_until > DATABASE_NOW)
_UNLOCKED_JOBS = select(_job.id).where(_job.id.in_(_IDS)).with_for_update(skip_locked=True)
_TAKE_JOBS = (
    update(jobs)
    .where(_job.id.in_(_UNLOCKED_JOBS))
    .values(machine=ME, lease_until=LEASE_END)
    .returning(_job.id)
)
_LEASED_JOBS = update(jobs).where(_job.machine.is_not(None))
_END_JOBS = _LEASED_JOBS.where(_job.channel_id == bindparam("channel")).values(_FREE)
_ANY_ELSEWHERE = exists().where(_ACTIVE, _task.machine != ME) | exists().where(_job.machine != ME)
_ABANDONED = (
    _ACTIVE,
    _task.channel_id.in_(bindparam("channels")),
    _task.id.not_in(_IDS),
    or_(_task.machine == ME, _task.lease_until.is_(None), _task.lease_until <= DATABASE_NOW),
)
_SURVEY = select(exists().where(*_ABANDONED), _ANY_ELSEWHERE)
_PUT_BACK = (
    update(tasks)
    .where(*_ABANDONED)
    .values(
        status=Status.PENDING,
        worker=None,
        claim=case((_task.machine == ME, _task.claim), else_=_task.claim + 1),
        touched_at=bindparam("now"),
        **_FREE,
    )
)


class Leases(Repository):
    def renew(self, task_ids: Collection[str], job_ids: Collection[str], seconds: float) -> set[str]:
        """Returns those that are still this computer's. One that ran out, but was not taken, is."""
        return {
            kept
            for statement, ids in zip(_RENEW, (task_ids, job_ids), strict=True)
            if ids
            for kept in self._connection.scalars(statement, self._own(ids, span=timedelta(seconds=seconds)))
        }

    def survey(self, channels: Collection[str], sending: Collection[str]) -> tuple[bool, bool]:
        """Whether an active task has nobody sending it, and whether another computer holds any lease."""
        values = self._own(sending, channels=list(channels))
        abandoned, elsewhere = self._connection.execute(_SURVEY, values).one()
        return abandoned, elsewhere and bool(channels)

    def put_back_abandoned(self, channels: Collection[str], sending: Collection[str]) -> None:
        """Another computer's gets a new claim number, so that it can write nothing if it wakes."""
        self._connection.execute(_PUT_BACK, self._own(sending, channels=list(channels), now=self._now))

    def steps_elsewhere(self) -> set[str]:
        """The channels whose later steps another computer is doing."""
        return set(self._connection.scalars(_JOBS_ELSEWHERE, {"me": self._machine}))

    def take_jobs(self, channel_id: str, job_ids: Collection[str], seconds: float) -> set[str]:
        """Ends every earlier lease on the channel's jobs, since two clips may want one new playlist."""
        self._connection.execute(_END_JOBS, {"channel": channel_id})
        return set(self._connection.scalars(_TAKE_JOBS, self._own(job_ids, span=timedelta(seconds=seconds))))

    def release_jobs(self, job_ids: Collection[str]) -> set[str]:
        """Returns those that were still this computer's."""
        return set(self._connection.scalars(_RELEASE_JOBS, self._own(job_ids)))

    def _own(self, ids: Collection[str], **more: object) -> dict[str, object]:
        return {"me": self._machine, "ids": list(ids), **more}
