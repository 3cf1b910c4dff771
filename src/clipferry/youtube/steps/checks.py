"""Steps that only read: what became of an upload."""

from collections.abc import Sequence
from datetime import timedelta

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.problems import steps, uploads
from clipferry.domain.queue.tasks import Status, StepStatus
from clipferry.domain.queue.upload_match import Certainty, Video
from clipferry.engine import channel_search
from clipferry.engine.platform import Remedy
from clipferry.engine.steps.outcome import DONE, DROPPED, StepOutcome, failed
from clipferry.store.repositories.superseded import as_sent
from clipferry.store.repositories.tasks import NO_SESSION
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.steps.step import Step

_TIME_TO_APPEAR = timedelta(minutes=10)
_TIME_TO_PROCESS = timedelta(days=1)
_WATCH_PROCESSING_FOR = timedelta(days=30)
_LOOK_AT_STUCK_EVERY = timedelta(hours=6)


def read_back(batch: Sequence[Step]) -> list[StepOutcome]:
    videos = {video.id: video for video in batch[0].api.videos([step.video_id for step in batch])}
    return [_judge(step, videos.get(step.video_id)) for step in batch]


def _judge(step: Step, video: Video | None) -> StepOutcome:
    if video is None:
        gone = failed(steps.VIDEO_GONE())
        return gone if step.age > _TIME_TO_APPEAR else step.look_later(in_the_end=gone)
    if video.rejection:
        return failed(steps.REJECTED(reason=video.rejection))
    if video.failure:
        return failed(steps.PROCESSING_FAILED(reason=video.failure))
    sent = step.task.metadata
    was_meant_to_be_seen = sent.privacy is not Privacy.PRIVATE or sent.publish_at is not None
    if was_meant_to_be_seen and video.is_private and not video.is_scheduled:
        return failed(steps.FORCED_PRIVATE())
    return _watch_processing(step) if video.is_processing else DONE


def _watch_processing(step: Step) -> StepOutcome:
    stuck = steps.STILL_PROCESSING(since_at=step.job.created_at)
    if step.age < _TIME_TO_PROCESS:
        return step.look_later(in_the_end=failed(stuck))
    if step.age < _WATCH_PROCESSING_FOR:
        return StepOutcome(StepStatus.WATCHING, stuck, step.context.clock() + _LOOK_AT_STUCK_EVERY)
    return failed(stuck)


def confirm(step: Step) -> StepOutcome:
    """Settles a clip that was cancelled at its last block, or waits for a person, once YouTube knows."""
    task, database = step.task, step.context.database
    if task.status not in (Status.CANCELLED, Status.NEEDS_REVIEW):
        return DROPPED
    found = task.problem is not None and task.problem.code == uploads.MAYBE_UPLOADED.code
    try:
        if not found and not task.final_sent:
            return DROPPED
        video_id = (
            _sure(step, after_restore=True)
            if found
            else step.api.resume_session(task.size, step.context.coordinator.unseal(task).uri).video_id
        )
        if not found and not video_id and step.job.status is StepStatus.WATCHING:
            # Twice unfinished, with time between for bytes that were still on their way.
            with database.write() as tx:
                tx.tasks.update_all([Status.CANCELLED], "task", task.id, problem=None, **NO_SESSION)
            return DROPPED
    except YouTubeError as error:
        if error.remedy is not Remedy.RESTART_SESSION:
            raise
        video_id = _sure(step, after_restore=False)
    if not video_id:
        return step.look_later(in_the_end=DROPPED)
    with database.write() as tx:
        # Unless a person has just said to send it again.
        if (
            (current := tx.tasks.get(task.id))
            and current.status is task.status
            and current.claim == task.claim
        ):
            tx.complete(task, video_id, found=found)
    return DROPPED


def _sure(step: Step, *, after_restore: bool) -> str | None:
    if after_restore:
        match = channel_search.before_sending(step.task, step.api, step.context)
    else:
        match = channel_search.after_lost_session(as_sent(step.task), step.api, step.context.database)
    return match.video_id if match.certainty is Certainty.SURE else None
