"""Pause, resume, cancel and retry. They only change rows; whichever process runs the workers notices."""

from clipferry.domain import gate
from clipferry.domain.problems import Refusal, uploads
from clipferry.domain.tasks import CAN_CANCEL, CAN_PAUSE, CAN_RESUME, CAN_RETRY, Status, StepKind
from clipferry.messages import commands
from clipferry.messages.responses import Result
from clipferry.store.repository import AT_ONCE
from clipferry.store.state import NO_THUMBNAILS_KEY
from clipferry.store.tasks import FRESH_START, Task
from clipferry.store.transaction import Transaction


def existing(tx: Transaction, task_id: str) -> Task:
    if task := tx.tasks.get(task_id):
        return task
    raise Refusal(uploads.UNKNOWN_TASK(id=task_id))


def pause(tx: Transaction, command: commands.Pause) -> Result:
    paused = tx.tasks.update_all(
        CAN_PAUSE, command.scope, command.target_id, status=Status.PAUSED, worker=None
    )
    return _done(tx, paused, "paused")


def resume(tx: Transaction, command: commands.Resume) -> Result:
    again = {"status": Status.PENDING, "not_before": AT_ONCE, "problem": None}
    return _done(tx, tx.tasks.update_all(CAN_RESUME, command.scope, command.target_id, **again), "resumed")


def cancel(tx: Transaction, command: commands.Cancel) -> Result:
    stopped = {"status": Status.CANCELLED, "worker": None, "problem": None}
    cancelled = tx.tasks.update_all(CAN_CANCEL, command.scope, command.target_id, **stopped)
    for task in tx.tasks.in_doubt([Status.CANCELLED]):
        if task.id in cancelled:
            tx.tasks.update(task.id, problem=uploads.CANCELLED_LATE())
            tx.jobs.remove(task.id, StepKind.CONFIRM)
            tx.jobs.add(task, [(StepKind.CONFIRM, 0)])
    return _done(tx, cancelled, "cancelled")


def retry(tx: Transaction, command: commands.Retry) -> Result:
    again = FRESH_START | {"status": Status.PENDING}
    if not command.reset_retry_count:
        del again["attempts"]
    if command.task_ids is None:
        # What the user cancelled comes back only by name.
        retried = tx.tasks.update_all([Status.FAILED], **again)
        channels = tx.accounts.ids()
        tx.tasks.unpark(task_id for task_id, _ in tx.tasks.parked())
    else:
        chosen = [existing(tx, task_id) for task_id in command.task_ids]
        statuses = CAN_RETRY | {Status.PENDING}
        retried = [
            found for task in chosen for found in tx.tasks.update_all(statuses, "task", task.id, **again)
        ]
        channels = {task.channel_id for task in chosen}
    tx.holds.put_on_trial(
        {gate.NETWORK, *(scope for channel in channels for scope in gate.trial_scopes(channel))}
    )
    tx.state.remove_all(NO_THUMBNAILS_KEY)
    return _done(tx, list({*retried, *tx.jobs.retry_failed(command.task_ids)}), "retried")


def _done(tx: Transaction, task_ids: list[str], event: str) -> Result:
    tx.activity.add(task_ids, event)
    return {"changed": len(task_ids)}
