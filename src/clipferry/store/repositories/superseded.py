"""A task that was given new metadata after its last block had left unanswered.

Its session is *superseded*: it is asked whether it made the video, and is never sent another byte.
"""

from operator import attrgetter
from typing import TYPE_CHECKING

from clipferry.domain.clips.extras import Extras
from clipferry.domain.clips.metadata import Metadata, Visibility
from clipferry.domain.editing.change import Purpose
from clipferry.domain.editing.correction import correction
from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.edits import ClipEdit, Edits
from clipferry.store.repositories.tasks import Task

if TYPE_CHECKING:
    from clipferry.store.transaction import Transaction


def is_superseded(task: Task) -> bool:
    return task.final_sent and task.extras.superseded is not None


def as_sent(task: Task) -> Task:
    """The task with the metadata that its session was opened with."""
    opened_with = task.extras.superseded
    return task._replace(metadata=opened_with) if task.final_sent and opened_with else task


def superseded_twins(tx: "Transaction", task: Task) -> list[Task]:
    """Other clips whose superseded session would make a video that looks like this one's."""
    looks = attrgetter("channel_id", "metadata.title", "metadata.description")
    others = (other for other in tx.tasks.in_doubt(set(Status)) if other.id != task.id)
    return [other for other in others if is_superseded(other) and looks(as_sent(other)) == looks(task)]


def superseding(task: Task, metadata: Metadata, extras: Extras) -> Extras:
    """The extras to store with the new metadata."""
    opened_with = as_sent(task).metadata
    return extras.model_copy(update={"superseded": None if opened_with == metadata else opened_with})


def correct_video(tx: "Transaction", task: Task, video_id: str | None) -> None:
    """Stores the text that arrived, and queues an edit to what was shown. `task` is as before its end."""
    arrived = as_sent(task).metadata
    tx.tasks.update(task.id, metadata=arrived, extras=task.extras.model_copy(update={"superseded": None}))
    # Whoever cancelled a clip must not see an edit publish it.
    if task.status is Status.CANCELLED and task.metadata.visibility is not Visibility.PRIVATE:
        return
    change, notice = correction(arrived, task.metadata, tx.now, can_edit=video_id is not None)
    tx.tasks.update(task.id, problem=notice)
    if change.asked:
        edits = tx.using(Edits)
        edit = edits.begin(Purpose.CHANGE, change.asked)
        edits.add([ClipEdit(edit.id, task.id, change)])
        tx.jobs.add_edits([task], edit.serial)
