"""The step that makes and sets a clip's thumbnail."""

from datetime import datetime, timedelta

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.extras import thumbnail_text_of
from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.domain.problems import Refusal, steps, team
from clipferry.domain.queue.tasks import REPLACEMENT
from clipferry.engine.clip_file import is_readable
from clipferry.engine.platform import Remedy
from clipferry.engine.steps.outcome import DONE, DROPPED, StepOutcome, failed
from clipferry.media import thumbnails
from clipferry.store.repositories.state import NO_THUMBNAILS_KEY
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.steps.step import Step

_REMEMBER_REFUSAL = timedelta(days=1)
_RATE_LIMIT_WAIT = timedelta(hours=1)


def set_thumbnail(step: Step) -> StepOutcome:
    task, database = step.task, step.context.database
    choice, is_asked_for = task.extras.thumbnail or ThumbnailChoice(), not task.extras.auto_thumbnail
    own = choice.picture and step.beside(choice.picture)
    forbidden = failed(steps.THUMBNAILS_FORBIDDEN()) if is_asked_for else DROPPED
    if _channel_refuses(step):
        return forbidden
    kind = thumbnails.kind_on_youtube(task.path, task.kind)
    if kind is Kind.SHORT and any(video.is_processing for video in step.api.videos([step.video_id])):
        # One that is set on a Short any earlier may be lost.
        return step.look_later(in_the_end=failed(steps.THUMBNAIL_FAILED(reason="processing")))
    # The one that a replacement finds there may be the old one.
    if step.job.write_sent and step.job.part != REPLACEMENT and step.api.has_own_thumbnail(step.video_id):
        return DONE
    is_left_to_others = step.context.coordinator.others_may_have_file(step.age)
    if (is_asked_for or is_left_to_others) and not is_readable(own or task.path):
        return step.wait_for_file(own or task.path)

    offer = thumbnail_text_of(task.recipe, task.metadata, step.context.clock())
    located = choice.model_copy(update={"picture": own})
    try:
        made = thumbnails.make(task.path, task.duration_s, located, offer, kind)
    except Refusal as refusal:
        return failed(refusal.problem) if is_asked_for else DROPPED
    try:
        # After it is made, so that a change while it was being made is seen too.
        if not step.context.coordinator.is_approved(task, choice.picture):
            return failed(team.FILE_NOT_APPROVED(file=(own or task.path).name))
    except OSError:
        return step.wait_for_file(own or task.path)
    try:
        step.api.set_thumbnail(step.video_id, made.jpeg)
    except YouTubeError as error:
        if error.reason == "uploadRateLimitExceeded":
            return step.hold_its_kind(steps.THUMBNAILS_PAUSED, _RATE_LIMIT_WAIT)
        if error.reason == "forbidden":
            with database.write() as tx:
                tx.state.put(NO_THUMBNAILS_KEY + task.channel_id, tx.now.isoformat())
            return forbidden
        if error.remedy is Remedy.GIVE_UP and not is_asked_for:
            return DROPPED
        raise
    return DONE


def _channel_refuses(step: Step) -> bool:
    with step.context.database.read() as tx:
        refused_at = tx.state.get(NO_THUMBNAILS_KEY + step.task.channel_id)
        return bool(refused_at) and tx.now - datetime.fromisoformat(refused_at) < _REMEMBER_REFUSAL
