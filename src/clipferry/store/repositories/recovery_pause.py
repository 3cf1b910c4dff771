"""Pauses what a recovery or a copy brings back: the seller may have cancelled or changed it since."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, column, select, table, update

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.problems import data
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import CAN_PAUSE, Status, StepKind
from clipferry.store.repositories.base import AT_ONCE, in_chunks
from clipferry.store.repositories.jobs import OPEN
from clipferry.store.tables.queue import jobs, tasks
from clipferry.store.transaction import Transaction

_KEY = "recovery_pause"
_WATCHES = table("watches", column("id"))
_OPEN_WRITES = (jobs.c.status.in_(OPEN), jobs.c.kind.not_in((StepKind.CONFIRM, StepKind.READ_BACK)))
_PAUSED_WRITES = (*_OPEN_WRITES, jobs.c.not_before == NEVER)
_PAUSED_TASKS = (tasks.c.status == Status.PAUSED, tasks.c.problem.is_not(None))


def begin(tx: Transaction, *, only_public: bool = False, after_serial: int = 0) -> None:
    """Pauses the queued clips, and every edit, comment or other write for those that are uploaded.

    Tasks up to `after_serial` are not in doubt, and go on.
    """
    doubted = select(tasks.c.id).where(tasks.c.serial > after_serial)
    reason = data.PAUSED_BY_RECOVERY()
    visibilities = (Visibility.PUBLIC, Visibility.SCHEDULED) if only_public else tuple(Visibility)
    queued = doubted.where(tasks.c.status.in_(CAN_PAUSE), tasks.c.visibility.in_(visibilities))
    paused = tx.tasks.update_each(
        CAN_PAUSE, tx.connection.scalars(queued).all(), status=Status.PAUSED, worker=None, problem=reason
    )
    tx.activity.add(paused, "paused")
    writes = update(jobs).where(*_OPEN_WRITES, jobs.c.task_id.in_(doubted))
    tx.connection.execute(writes.values(not_before=NEVER, problem=reason))
    if _has_paused_work(tx) or tx.connection.scalar(select(_WATCHES).limit(1)):
        tx.state.put(_KEY, True)


def is_on(tx: Transaction) -> bool:
    return bool(tx.state.get(_KEY))


def include(tx: Transaction, task_ids: Collection[str]) -> None:
    """For clips that a watch has just queued: it may have been removed, or they cancelled, since."""
    if is_on(tx):
        tx.tasks.update_each(CAN_PAUSE, task_ids, status=Status.PAUSED, problem=data.PAUSED_BY_RECOVERY())


def resume_steps(tx: Transaction, scope: str, target_ids: Collection[str | None]) -> set[str]:
    """Resumes the writes of some tasks, some batches or all. Returns the ids of their tasks."""
    resumed: set[str] = set()
    if not is_on(tx):
        return resumed
    for chunk in in_chunks(target_ids):
        within: dict[str, list[ColumnElement[bool]]] = {
            "all": [],
            "batch": [jobs.c.task_id.in_(select(tasks.c.id).where(tasks.c.batch_id.in_(chunk)))],
            "task": [jobs.c.task_id.in_(chunk)],
        }
        due = update(jobs).where(*_PAUSED_WRITES, *within[scope]).values(not_before=AT_ONCE, problem=None)
        resumed.update(tx.connection.scalars(due.returning(jobs.c.task_id)))
    end_if_settled(tx)
    return resumed


def end_if_settled(tx: Transaction) -> None:
    """Once a person has resumed or cancelled all of it."""
    if is_on(tx) and not _has_paused_work(tx):
        tx.state.remove_all(_KEY)


def _has_paused_work(tx: Transaction) -> bool:
    queries = (select(tasks.c.id).where(*_PAUSED_TASKS), select(jobs.c.id).where(*_PAUSED_WRITES))
    return any(tx.connection.scalar(query.limit(1)) for query in queries)
