"""What the queue and the history know of some clips, in the form that `domain.requeue` asks for."""

from collections.abc import Collection, Mapping

from clipferry.domain.planning.planned import Earlier
from clipferry.domain.queue.tasks import Status, StepStatus
from clipferry.store.repositories.superseded import as_sent
from clipferry.store.repositories.tasks import Task
from clipferry.store.transaction import Transaction

_Key = tuple[str, str]


def earlier_tries(
    tx: Transaction, tasks: Mapping[_Key, Task], uploads: Mapping[_Key, tuple[int, str | None]]
) -> dict[_Key, Earlier]:
    """By channel and fingerprint, from `tasks.with_fingerprints` and `history.uploads_of`."""
    earlier = {key: Earlier(status=Status.COMPLETED, video_id=video) for key, (_, video) in uploads.items()}
    with_steps_due = _with_steps_due(tx, [task.id for task in tasks.values() if task.extras.again_run])
    for key, task in tasks.items():
        latest = Earlier(
            task_id=task.id,
            status=task.status,
            metadata=task.metadata,
            video_id=task.video_id,
            playlist=task.extras.playlist,
            first_comment=task.extras.first_comment,
            thumbnail=None if task.extras.auto_thumbnail else task.extras.thumbnail,
            unanswered=as_sent(task).metadata if task.final_sent else None,
            again_run=task.extras.again_run,
            has_steps_due=task.id in with_steps_due,
        )
        # A second copy that failed or was cancelled does not make the first one any less uploaded.
        if key in earlier and task.status.can_be_replaced:
            latest = earlier[key].model_copy(update={"abandoned_copy": latest})
        earlier[key] = latest
    return earlier


def _with_steps_due(tx: Transaction, task_ids: Collection[str]) -> set[str]:
    return {
        task_id
        for task_id, jobs in tx.jobs.of_tasks(task_ids).items()
        if any(job.status is StepStatus.PENDING and job.not_before <= tx.now for job in jobs)
    }
