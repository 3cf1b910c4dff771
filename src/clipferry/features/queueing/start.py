"""Stores a Start slice by slice, so that a pause, a worker or another machine never waits long to write."""

from clipferry.bus.events import QueueingProgress
from clipferry.domain.queue.tasks import UNFINISHED, Status
from clipferry.engine.context import Context
from clipferry.features.queueing import control
from clipferry.features.queueing.commands import ActOnTasks, ClipsQueued, StartUpload, TaskAction
from clipferry.features.queueing.enqueue import Batch
from clipferry.features.queueing.write_pacer import WritePacer
from clipferry.store.transaction import Transaction

SLICE = 100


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
        with context.database.write() as tx:
            stopped_as = _how_stopped(tx, batch.id) if batch.queued else None
            queued = batch.store(tx, clips[offset : offset + SLICE])
            if stopped_as and queued:
                control.act(tx, ActOnTasks(action=stopped_as, task_ids=tuple(queued)))
    return batch.result()


def _how_stopped(tx: Transaction, batch_id: str) -> TaskAction | None:
    """Whoever has paused or cancelled all that is stored so far means the rest too."""
    statuses = tx.tasks.statuses_in_batch(batch_id)
    if statuses & (UNFINISHED - {Status.PAUSED}):
        return None
    if Status.PAUSED in statuses:
        return "pause"
    return "cancel" if Status.CANCELLED in statuses else None
