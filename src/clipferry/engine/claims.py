"""Decides which clip goes next."""

from collections.abc import Callable

from clipferry.domain.queue.gate import Gate
from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.tasks import Task
from clipferry.store.transaction import Transaction


def next_task(tx: Transaction, gate: Gate, *, claiming: bool = False) -> Task | None:
    """An open session first, since it is paid for and may expire; then the clip that is due soonest."""
    resumable = [channel for channel in gate.connected if not gate.upload_wait(channel, resuming=True)]
    if task := tx.tasks.next_due(resumable, resuming=True, claiming=claiming):
        return task

    # Quota and the pacing slot are spent when a session opens, so count those that are about to.
    opening = [claim.channel_id for claim in tx.tasks.claims() if claim.is_opening]
    if len(opening) >= gate.quota.uploads_left or (opening and gate.settings.pacing.enabled):
        return None
    free = [
        channel
        for channel in gate.connected
        if not gate.upload_wait(channel, resuming=False)
        and not (channel in opening and gate.needs_recheck(channel))
    ]
    return tx.tasks.next_due(free, resuming=False, claiming=claiming)


def claim(tx: Transaction, gate: Gate, worker: int, can_take: Callable[[Task], bool]) -> Task | None:
    task = next_task(tx, gate, claiming=True)
    if task is None or not can_take(task):
        return None
    if task.is_damaged:
        tx.tasks.update(task.id, status=Status.FAILED, problem=task.problem)
        tx.activity.add([task.id], "failed", task.problem)
        return None
    claimed = task._replace(status=Status.ACTIVE, claim=task.claim + 1, worker=worker)
    tx.tasks.start(claimed, gate.settings.team.lease_seconds)
    if task.claim == 0:
        tx.activity.add([task.id], "started")
    return claimed
