"""Steps that add text: a caption track, and the first comment."""

from datetime import timedelta

from clipferry.domain.problems import files, steps, team
from clipferry.domain.queue.tasks import StepStatus
from clipferry.engine.steps.outcome import DONE, StepOutcome, failed
from clipferry.intake.encoding import decode
from clipferry.media.captions import MAX_CAPTION_BYTES, as_sent
from clipferry.media.ffmpeg import FfmpegFailed
from clipferry.youtube.steps.step import Step

_TIME_TO_GO_PUBLIC = timedelta(minutes=2)


def add_captions(step: Step) -> StepOutcome:
    track = step.task.extras.captions[step.job.part]
    language = track.language or step.task.metadata.language
    if step.job.write_sent and step.api.has_captions(step.video_id, language):
        return DONE
    path = step.beside(track.path)
    too_large = failed(files.CAPTION_FILE_TOO_LARGE(file=path.name, limit_bytes=MAX_CAPTION_BYTES))
    try:
        if path.stat().st_size > MAX_CAPTION_BYTES:
            return too_large
        raw = path.read_bytes()
        if not step.context.coordinator.is_approved(step.task, track.path, raw):
            return failed(team.FILE_NOT_APPROVED(file=path.name))
        content = as_sent(decode(raw), path.suffix)
    except OSError:
        return step.wait_for_file(path)
    except (UnicodeDecodeError, FfmpegFailed):
        return failed(steps.CAPTIONS_FAILED(reason=path.name))
    # Thai that was saved as "ANSI" grows threefold as UTF-8.
    if len(content) > MAX_CAPTION_BYTES:
        return too_large
    step.api.add_captions(step.video_id, language, content)
    return DONE


def add_comment(step: Step) -> StepOutcome:
    publish_at, text = step.task.metadata.publish_at, step.task.extras.first_comment
    if publish_at and (public_at := publish_at + _TIME_TO_GO_PUBLIC) > step.api.server_time():
        by_own_clock = public_at - step.context.server_clock.offset
        return StepOutcome(StepStatus.PENDING, steps.COMMENT_WAITS(until_at=public_at), by_own_clock)
    if not (step.job.write_sent and step.api.has_comment(step.video_id, text)):
        step.api.add_comment(step.job.channel_id, step.video_id, text)
    return DONE
