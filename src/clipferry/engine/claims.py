"""Decides which clip goes next."""

from collections.abc import Collection
from dataclasses import replace

from clipferry.domain.gate import Gate
from clipferry.domain.tasks import Status
from clipferry.store.tasks import Task
from clipferry.store.transaction import Transaction


def next_task(tx: Transaction, gate: Gate) -> Task | None:
    """An open session first, since it is paid for and may expire; then the clip that is due soonest."""
    resumable = [channel for channel in gate.connected if not gate.upload_wait(channel, resuming=True)]
    if task := tx.tasks.next_due(resumable, resuming=True):
        return task

    # Quota and the pacing slot are spent when a session opens, so count those that are about to.
    opening = [claim.channel_id for claim in tx.tasks.claims() if claim.is_opening]
    if len(opening) >= gate.quota.uploads_left or (opening and gate.settings.pacing.enabled):
        return None
    free = [
        channel
        for channel in gate.connected
        if not gate.upload_wait(channel, resuming=False)
        and not (channel in opening and gate.is_on_trial(channel))
    ]
    return tx.tasks.next_due(free, resuming=False)


def claim(tx: Transaction, gate: Gate, worker: int, in_flight: Collection[str]) -> Task | None:
    task = next_task(tx, gate)
    # One that was paused and resumed at once waits until its old worker has let go.
    if task is None or task.id in in_flight:
        return None
    claimed = replace(task, status=Status.ACTIVE, claim=task.claim + 1, worker=worker)
    tx.tasks.update(task.id, status=claimed.status, claim=claimed.claim, worker=worker, speed_bps=0)
    if task.claim == 0:
        tx.activity.add([task.id], "started")
    return claimed
