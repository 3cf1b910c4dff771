"""In a team, what goes wrong on one computer makes that one wait, and leaves the work to the others."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from clipferry.domain.problems import Problem, steps, uploads
from clipferry.domain.queue.backoff import backoff
from clipferry.domain.queue.gate import Wait
from clipferry.domain.queue.tasks import Status
from clipferry.engine.context import Context
from clipferry.engine.deferral import UploadDeferred
from clipferry.store.repositories.tasks import Task

if TYPE_CHECKING:
    from clipferry.store.team.transaction import TeamTransaction

FAULTS = frozenset({uploads.CONNECTION_LOST.code, uploads.CRASHED.code})
"""Those that use up this computer's tries, and not the clip's."""
_SETBACKS = frozenset(
    kind.code
    for kind in (
        uploads.FILE_AWAY,
        uploads.FILE_BUSY,
        uploads.FILE_CHANGED,
        uploads.QUOTA_SPENT,
        steps.UNITS_SPENT,
    )
)
_TIME_TO_SYNC = timedelta(hours=1)


def skip_on_this_machine(tx: TeamTransaction, task: Task, setback: UploadDeferred) -> bool:
    """Returns whether the setback is this computer's own."""
    if not setback.problem or setback.problem.code not in _SETBACKS:
        return False
    until = tx.now + _TIME_TO_SYNC if setback.status is Status.FAILED else setback.until
    tx.passes.put(task.id, task.channel_id, Wait(setback.problem, until))
    return True


def count_fault(context: Context, tx: TeamTransaction, subject: str, task: Task, problem: Problem) -> None:
    """This computer backs off from a task or job. After its last try, it waits for Retry."""
    retry, tries = context.settings().retry, tx.passes.tries(subject, task.bytes_confirmed) + 1
    wait = Wait(problem, tx.now + backoff(tries, retry.base_seconds, context.random, None))
    if tries >= retry.max_attempts:
        wait = Wait(uploads.GAVE_UP(file=task.path.name, tries=tries), None)
    tx.passes.put(subject, task.channel_id, wait, tries, task.bytes_confirmed)
