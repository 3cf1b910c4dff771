"""Read-only questions for the screens and the command line."""

from collections.abc import Callable, Collection, Iterable, Iterator, Set
from datetime import datetime
from itertools import chain

from sqlalchemy import ColumnElement, select

from clipferry.domain.channel import Channel
from clipferry.domain.clock import Clock
from clipferry.domain.problems import Level, Problem, Refusal, data, team, uploads
from clipferry.domain.queue.gate import NEVER, Gate, Wait, longest
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.overview import Activity, BackupFile, BatchView, DeadLetter, Outlook, Summary
from clipferry.domain.queue.quota import Quota
from clipferry.domain.queue.tasks import (
    CAN_GO_FIRST,
    FINISHED,
    UNFINISHED,
    Status,
    StepKind,
    StepStatus,
    StepView,
    TaskView,
)
from clipferry.domain.settings import Settings
from clipferry.store.database import Database
from clipferry.store.repositories import recovery_pause
from clipferry.store.repositories.base import in_chunks
from clipferry.store.repositories.jobs import Job
from clipferry.store.repositories.search import LastSearch
from clipferry.store.repositories.state import WELCOMED_KEY
from clipferry.store.repositories.tasks import Task
from clipferry.store.tables import queue as tables
from clipferry.store.transaction import Transaction

_tasks = tables.tasks.c
_SHORTEST_ID = 4


class Queries:
    def __init__(self, database: Database, settings: Callable[[], Settings], clock: Clock) -> None:
        self._database = database
        self._settings = settings
        self._clock = clock
        self._last_search = LastSearch()

    def tasks(
        self,
        *,
        statuses: Collection[Status] | None = None,
        ids: Collection[str] | None = None,
        since: datetime | None = None,
        limit: int | None = None,
    ) -> list[TaskView]:
        """In the order in which they were added. `since` leaves out those that were done before then.

        With `ids`, which only `statuses` and `since` narrow, a deleted task is found too.
        """
        if ids is None:
            return self.listed(Listing(statuses, since=since), limit=limit)
        conditions = [] if since is None else [_tasks.status.not_in(FINISHED) | (_tasks.touched_at >= since)]
        query = select(tables.tasks).where(*conditions)
        with self._database.read() as tx:
            chunks = (query.where(_tasks.id.in_(chunk)) for chunk in in_chunks(ids))
            found = (task for chunk in chunks for task in tx.tasks.fetch(chunk))
            fitting = (task for task in found if statuses is None or task.status in statuses)
            return self._views(tx, sorted(fitting, key=lambda task: task.serial)[:limit])

    def task_count(self, *, statuses: Collection[Status] | None = None) -> int:
        return self.listed_count(Listing(statuses))

    def listed(self, listing: Listing, offset: int = 0, limit: int | None = None) -> list[TaskView]:
        with self._database.read() as tx:
            serials = tx.listing.serials(listing, self._last_search, offset, limit)
            return self._views(tx, tx.tasks.with_serials(serials))

    def each_listed(self, listing: Listing) -> Iterator[TaskView]:
        """All as of one moment, but only a few in memory at a time."""
        with self._database.read() as tx:
            for serials in in_chunks(tx.listing.serials(listing, self._last_search, 0, None)):
                yield from self._views(tx, tx.tasks.with_serials(serials))

    def listed_ids(self, listing: Listing, offset: int = 0, limit: int | None = None) -> list[str]:
        with self._database.read() as tx:
            return tx.listing.ids(listing, self._last_search, offset, limit)

    def listed_count(self, listing: Listing) -> int:
        with self._database.read() as tx:
            if listing.since or listing.text or listing.needs_person:
                return tx.listing.count(listing, self._last_search)
            statuses = tuple(Status) if listing.statuses is None else listing.statuses
            return sum(tx.tallies.counts(statuses, listing.batch_id).values())

    def still_to_publish(self, batch_id: str | None = None) -> list[TaskView]:
        """The clips that YouTube has, and will make public by itself. The soonest first."""
        with self._database.read() as tx:
            query = select(tables.tasks).where(*_still_to_publish(batch_id, tx.now))
            gate = tx.gate(self._settings())
            return [_view(task, [], gate) for task in tx.tasks.fetch(query.order_by(_tasks.due_at))]

    def still_to_publish_among(self, ids: Set[str | None]) -> list[TaskView]:
        """Of these tasks and batches. None stands for all."""
        return [task for task in self.still_to_publish() if ids & {None, task.id, task.batch_id}]

    def has_any_to_publish(self, batch_id: str | None = None) -> bool:
        with self._database.read() as tx:
            query = select(_tasks.id).where(*_still_to_publish(batch_id, tx.now)).limit(1)
            return tx.connection.scalar(query) is not None

    def identify(self, id_or_start: str) -> tuple[str, str]:
        """("task" or "batch", its id), for an id or enough of its start to be the only one."""
        with self._database.read() as tx:
            found = [
                (scope, whole)
                for scope, column in (("task", _tasks.id), ("batch", tables.batches.c.id))
                for whole in tx.connection.scalars(
                    select(column).where(column.between(id_or_start, id_or_start + "z")).limit(2)
                )
            ]
        if len(found) != 1 or len(id_or_start) < _SHORTEST_ID:
            raise Refusal(uploads.UNKNOWN_TASK(id=id_or_start))
        return found[0]

    def task_ids(self, named: Iterable[str]) -> Iterator[str]:
        """The tasks that these ids of tasks and batches, or their starts, stand for."""
        for scope, found in map(self.identify, named):
            yield from [found] if scope == "task" else self.listed_ids(Listing(batch_id=found))

    def batches(self, limit: int = 50) -> list[BatchView]:
        """The newest first."""
        with self._database.read() as tx:
            columns = tables.batches.c
            newest = select(*columns["id", "name", "created_at"]).order_by(columns.created_at.desc())
            batches = tx.connection.execute(newest.limit(limit)).all()
            counts = tx.tallies.by_batch([batch.id for batch in batches])
        return [
            BatchView(**batch._asdict(), counts=counts[batch.id]) for batch in batches if counts[batch.id]
        ]

    def counts(self) -> dict[Status, int]:
        """All of one moment, without the deleted tasks."""
        with self._database.read() as tx:
            return tx.tallies.counts()

    def summary(self, since: datetime) -> Summary:
        with self._database.read() as tx:
            return tx.tallies.summary(since)

    def outlook(self) -> Outlook:
        with self._database.read() as tx:
            gate, counts = tx.gate(self._settings()), tx.tasks.counts(UNFINISHED)
            groups = tx.upload_waits(gate) + tx.step_waits(gate, [StepStatus.PENDING])
            looks = tx.step_waits(gate, [StepStatus.WATCHING])
            is_recovering = recovery_pause.is_on(tx)
        is_busy = counts.get(Status.ACTIVE) or any(at <= gate.now for _, at in looks)
        next_at = gate.now if is_busy else min((at for _, at in groups), default=NEVER)
        waits = [wait.problem for wait, _ in groups if wait]
        waits += [team.AWAITS_APPROVAL()] if counts.get(Status.AWAITING_APPROVAL) else []
        waits += [data.RECOVERY_PAUSE()] if is_recovering else []
        return Outlook(
            is_waiting=bool(counts or groups),
            next_at=None if next_at == NEVER else next_at,
            waits=_distinct([gate.offline if groups or is_busy else None, *waits]),
        )

    def steps_failed_since(self, since: datetime) -> list[TaskView]:
        with self._database.read() as tx:
            ids = tx.jobs.failed_since(since)
        return self.tasks(ids=ids)

    def activity(self, task_id: str) -> list[Activity]:
        with self._database.read() as tx:
            return tx.activity.of(task_id)

    def remarks(self, tasks: Collection[TaskView]) -> dict[str, list[Problem]]:
        """By task id, what Clipferry did unasked: it moved the publish time, or found the video."""
        with self._database.read() as tx:
            noted = tx.activity.remarks([task.id for task in tasks])
        return {
            task.id: [each for each in noted[task.id].values() if _still_holds(each, task)] for task in tasks
        }

    def channels(self) -> list[Channel]:
        with self._database.read() as tx:
            return tx.accounts.all()

    def is_first_run(self) -> bool:
        """Whether no channel is connected, and the welcome has not been ended."""
        with self._database.read() as tx:
            return not (tx.accounts.ids() or tx.state.get(WELCOMED_KEY))

    def quota(self) -> Quota:
        with self._database.read() as tx:
            return tx.gate(self._settings()).quota

    def notices(self) -> list[Problem]:
        """What the user should see once, until `DismissNotice`."""
        with self._database.read() as tx:
            return tx.state.notices()

    def dead_letters(self) -> list[DeadLetter]:
        with self._database.read() as tx:
            return tx.messages.dead_letters()

    def backups(self) -> list[BackupFile]:
        """The newest first."""
        return self._database.backups.all() if self._database.backups else []

    def _views(self, tx: Transaction, tasks: list[Task]) -> list[TaskView]:
        task_ids = [task.id for task in tasks]
        jobs = tx.jobs.of_tasks(task_ids)
        gate = tx.gate(self._settings(), chain(task_ids, (job.id for job in chain(*jobs.values()))))
        return [_view(task, jobs.get(task.id, []), gate) for task in tasks]


def _still_to_publish(batch_id: str | None, now: datetime) -> list[ColumnElement[bool]]:
    of_batch = [] if batch_id is None else [_tasks.batch_id == batch_id]
    uploaded = [_tasks.status == Status.COMPLETED, _tasks.video_id.is_not(None)]
    return [*uploaded, *of_batch, _tasks.due_at > now, _tasks.due_at < NEVER]


def _view(task: Task, jobs: list[Job], gate: Gate) -> TaskView:
    problems = [task.problem]
    wait = None
    if task.status is Status.PENDING:
        held = gate.about(task.id).upload_wait(task.channel_id, resuming=task.session is not None)
        own = Wait(task.problem, task.not_before) if task.problem and task.not_before > gate.now else None
        wait = longest([held, own])
        problems = [held.problem if held else gate.offline, task.problem]
        if held and held.problem.level is Level.ERROR:
            # No retry comes until a person has lifted the hold.
            problems = [each for each in problems if each and each.code not in uploads.RETRIED_BY_ITSELF]

    steps = []
    for job in jobs:
        is_pending = job.status is StepStatus.PENDING
        held = gate.about(job.id).step_wait(job.channel_id, job.kind, job.cost) if is_pending else None
        is_open = job.status in (StepStatus.PENDING, StepStatus.WATCHING)
        due = held.until if held else job.not_before if is_open and job.not_before > gate.now else None
        problems += [held.problem if held else None, job.problem]
        if job.kind is not StepKind.CONFIRM:
            steps.append(StepView(kind=job.kind, status=job.status, not_before=None if due == NEVER else due))

    waiting_steps = [
        step.not_before for step in steps if step.status is StepStatus.PENDING and step.not_before
    ]
    until = wait.until if wait else min(waiting_steps, default=None)
    return TaskView(
        id=task.id,
        batch_id=task.batch_id,
        file=task.path,
        channel_id=task.channel_id,
        product_name=task.product_name,
        video_number=task.video_number,
        kind=task.kind,
        metadata=task.metadata,
        status=task.status,
        bytes_sent=task.bytes_sent,
        bytes_total=task.size,
        speed_bps=task.speed_bps if task.status is Status.ACTIVE else 0,
        video_id=task.video_id,
        not_before=None if until == NEVER else until,
        problems=_distinct(problems),
        steps=tuple(steps),
        is_at_front=task.position < 0 and task.status in CAN_GO_FIRST,
        is_deleted=task.is_deleted,
        short_name=task.short_name,
    )


def _still_holds(remark: Problem, task: TaskView) -> bool:
    moved_to = remark.values.get("publish_at")
    return not moved_to or datetime.fromisoformat(str(moved_to)) == task.metadata.publish_at


def _distinct(problems: list[Problem | None]) -> tuple[Problem, ...]:
    return tuple({problem.code: problem for problem in problems if problem}.values())
