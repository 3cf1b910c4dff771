"""Pause, resume, cancel, retry, move and delete. They only change rows; whoever runs the workers notices."""

from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from clipferry.bus.results import Changed
from clipferry.domain.problems import Refusal, team, uploads
from clipferry.domain.queue import gate
from clipferry.domain.queue.tasks import CAN_CANCEL, CAN_PAUSE, CAN_RESUME, CAN_RETRY, Status, StepKind
from clipferry.domain.roles import EVERY_CHANNEL, Role
from clipferry.features.queueing import commands
from clipferry.store.repositories import recovery_pause
from clipferry.store.repositories.base import AT_ONCE
from clipferry.store.repositories.state import NO_THUMBNAILS_KEY
from clipferry.store.repositories.tasks import FRESH_START, Task
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction

_BETWEEN_SLICES = timedelta(seconds=5)
_Update = Callable[..., list[str]]
"""Takes the statuses that it applies to and the new values, and returns the ids that it changed."""


def existing(tx: Transaction, task_id: str) -> Task:
    if task := tx.tasks.get(task_id):
        return task
    raise Refusal(uploads.UNKNOWN_TASK(id=task_id))


def pause(tx: Transaction, command: commands.Pause) -> Changed:
    return _pause(tx, _within(tx, command.scope, command.target_id))


def resume(tx: Transaction, command: commands.Resume) -> Changed:
    return _resume(tx, _within(tx, command.scope, command.target_id), command.scope, [command.target_id])


def cancel(tx: Transaction, command: commands.Cancel) -> Changed:
    return _cancel(tx, _within(tx, command.scope, command.target_id, editors_may=[Status.AWAITING_APPROVAL]))


def act(tx: Transaction, command: commands.ActOnTasks) -> Changed:
    rights = tx.using(Access).require(Role.EDITOR)
    if command.holds_uploads:
        until = tx.now + _BETWEEN_SLICES
        wait = gate.Wait(uploads.STOPPING_MANY(until_at=until), until)
        for channel in filter(rights.may_publish, tx.accounts.ids()):
            tx.holds.put(gate.stopping_scope(channel), wait)
    if command.action == "front":
        return _done(tx, tx.tasks.put_first(command.task_ids), "moved_to_front")
    if command.action == "delete":
        return _delete(tx, command.task_ids)
    update = partial(tx.tasks.update_each, task_ids=command.task_ids)
    if command.action == "resume":
        return _resume(tx, update, "task", command.task_ids)
    return {"pause": _pause, "cancel": _cancel}[command.action](tx, update)


def retry(tx: Transaction, command: commands.Retry) -> Changed:
    rights = tx.using(Access).require(Role.EDITOR)
    again = FRESH_START | {"status": Status.PENDING}
    if not command.reset_retry_count:
        del again["attempts"]
    if command.task_ids is None:
        # What the user cancelled comes back only by name.
        retried = _within(tx, "all", None, editors_may=[Status.FAILED])([Status.FAILED], **again)
        channels = tx.accounts.ids()
        parked = tx.tasks.channels_of(task_id for task_id, _ in tx.tasks.parked())
        tx.tasks.unpark(task_id for task_id, channel in parked.items() if rights.may_publish(channel))
    else:
        channel_of = tx.tasks.channels_of(command.task_ids)
        for unknown in (task_id for task_id in command.task_ids if task_id not in channel_of):
            raise Refusal(uploads.UNKNOWN_TASK(id=unknown))
        retried = tx.tasks.update_each(CAN_RETRY | {Status.PENDING}, channel_of, **again)
        # One that was sent back asks for approval anew.
        awaiting, others = Status.AWAITING_APPROVAL, channel_of.keys() - set(retried)
        retried += tx.tasks.update_each([awaiting], others, status=awaiting, problem=None)
        channels = set(channel_of.values())
    if not rights.has_anywhere(Role.MANAGER):
        return _done(tx, retried, "retried")
    tx.holds.mark_for_recheck(
        {gate.NETWORK, *(scope for channel in channels for scope in gate.recheck_scopes(channel))}
    )
    tx.state.remove_all(NO_THUMBNAILS_KEY)
    if tx.team:
        tx.team.skips.withdraw(command.task_ids)
    return _done(tx, list({*retried, *tx.jobs.retry_failed(command.task_ids)}), "retried")


def _within(
    tx: Transaction, scope: str, target_id: str | None, editors_may: Collection[Status] = ()
) -> _Update:
    """In a team, "all" means all that the member may change. An editor may those in `editors_may`."""
    rights = tx.using(Access).require(Role.EDITOR if editors_may else Role.MANAGER)
    if scope == "task" or rights.may_publish(EVERY_CHANNEL):
        return partial(tx.tasks.update_all, scope=scope, target_id=target_id)

    def update(statuses: Collection[Status], **values: Any) -> list[str]:
        found = tx.using(Access).clips(statuses, target_id)
        allowed = [
            task_id
            for task_id, channel, status, final_sent in found
            if rights.may_publish(channel)
            or (status in editors_may and not final_sent and rights.has(Role.EDITOR, channel))
        ]
        if found and not allowed:
            raise Refusal(team.NOT_ALLOWED())
        return tx.tasks.update_each(statuses, allowed, **values)

    return update


def _pause(tx: Transaction, update: _Update) -> Changed:
    return _done(tx, update(CAN_PAUSE, status=Status.PAUSED, worker=None), "paused")


def _resume(tx: Transaction, update: _Update, scope: str, target_ids: Collection[str | None]) -> Changed:
    resumed = update(CAN_RESUME, status=Status.PENDING, not_before=AT_ONCE, problem=None)
    return _done(tx, [*resumed, *recovery_pause.resume_steps(tx, scope, target_ids)], "resumed")


def _cancel(tx: Transaction, update: _Update) -> Changed:
    cancelled = update(CAN_CANCEL, status=Status.CANCELLED, worker=None, problem=None)
    for task in tx.tasks.in_doubt([Status.CANCELLED]):
        if task.id in cancelled:
            tx.tasks.update(task.id, problem=uploads.CANCELLED_LATE())
            tx.jobs.remove(task.id, StepKind.CONFIRM)
            tx.jobs.add(task, [(StepKind.CONFIRM, 0)])
    recovery_pause.end_if_settled(tx)
    return _done(tx, cancelled, "cancelled")


def _delete(tx: Transaction, task_ids: Sequence[str]) -> Changed:
    """A clip that may be on the channel stays in sight until that is known."""
    in_doubt = {task.id for task in tx.tasks.in_doubt(set(Status) - {Status.COMPLETED})}
    in_doubt |= {
        task.id for task in tx.tasks.in_review() if task.problem and task.problem.code in uploads.IN_DOUBT
    }
    settled = [task_id for task_id in task_ids if task_id not in in_doubt]
    _cancel(tx, partial(tx.tasks.update_each, task_ids=settled))
    deleted = _done(tx, tx.tasks.delete(settled), "taken_off")
    return Changed(changed=deleted.changed, kept=sorted(in_doubt.intersection(task_ids)))


def _done(tx: Transaction, task_ids: list[str], event: str) -> Changed:
    tx.activity.add(task_ids, event)
    return Changed(changed=len(task_ids))
