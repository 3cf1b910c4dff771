"""Stores a Start slice by slice, so that a pause, a worker or another machine never waits long to write."""

from collections.abc import Sequence

from clipferry.bus.events import QueueingProgress
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.queue.tasks import UNFINISHED, Status
from clipferry.engine.context import Context
from clipferry.features.queueing import control
from clipferry.features.queueing.commands import ActOnTasks, ClipsQueued, StartUpload, TaskAction
from clipferry.features.queueing.enqueue import Batch
from clipferry.features.queueing.write_pacer import WritePacer
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

SLICE = 30


def start(context: Context, command: StartUpload) -> ClipsQueued:
    """What a crash cuts short stays queued, and counts as repeats when the same clips are started again."""
    with context.database.read() as tx:
        batch = Batch(tx, command, context.settings(), context.random)
    # New clips go first, so that the batch is there to be paused from its first slice on.
    clips = sorted(command.videos, key=lambda planned: not planned.will_upload)
    total, pacer = sum(planned.will_upload for planned in clips), WritePacer()
    for offset in range(0, len(clips) or 1, SLICE):
        if offset:
            progress = QueueingProgress(batch_id=batch.id, queued=len(batch.queued), total=total)
            context.bus.publish(progress, "queueing")
            pacer.rest()
        part = clips[offset : offset + SLICE]
        # A team's uploads go on meanwhile, since they share nothing with clips that are not there yet.
        with context.database.write(Turn.NEW_CLIPS) as tx:
            stopped_as = _how_stopped(tx, batch.id) if batch.queued else None
            if tx.team and (stopped_as or _may_change_queued_clips(tx, part)):
                tx.take_turn(Turn.QUEUE)
            queued = batch.store(tx, part)
            if stopped_as and queued:
                control.act(tx, ActOnTasks(action=stopped_as, task_ids=tuple(queued)))
    return batch.result()


def _may_change_queued_clips(tx: Transaction, clips: Sequence[PlannedClip]) -> bool:
    """A clip that was shown as a repeat, and lies where it did, is left alone or refused."""
    tasks = tx.tasks.with_fingerprints(planned.clip.fingerprint for planned in clips)
    return any(
        not planned.is_repeat or planned.new_privacy or task.path != planned.clip.path
        for planned in clips
        if (task := tasks.get((planned.channel_id or "", planned.clip.fingerprint)))
    )


def _how_stopped(tx: Transaction, batch_id: str) -> TaskAction | None:
    """Whoever has paused or cancelled all that is stored so far means the rest too."""
    statuses = tx.tasks.statuses_in_batch(batch_id)
    if statuses & (UNFINISHED - {Status.PAUSED}):
        return None
    if Status.PAUSED in statuses:
        return "pause"
    return "cancel" if Status.CANCELLED in statuses else None
