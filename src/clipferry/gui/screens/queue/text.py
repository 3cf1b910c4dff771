"""A task in words."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from clipferry.domain.problems import Level, has_error
from clipferry.domain.queue.overview import Activity
from clipferry.domain.queue.tasks import UNFINISHED, Status, StepKind, StepStatus, TaskView
from clipferry.domain.text.translatable import translatable
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import Badge, Row, Tone
from clipferry.gui.common.session import tone_of
from clipferry.i18n.translator import Translator

_SECONDS_SHOWN_WITHIN = timedelta(minutes=5)
"""A longer wait is told in minutes, so that a night of waiting does not redraw the list each second."""
_STATUS_TONES = {
    Status.ACTIVE: Tone.INFO,
    Status.PAUSED: Tone.WARNING,
    Status.AWAITING_APPROVAL: Tone.WARNING,
    Status.COMPLETED: Tone.GOOD,
    Status.FAILED: Tone.ERROR,
    Status.NEEDS_REVIEW: Tone.ERROR,
}
_STEPS = {
    StepKind.READ_BACK: translatable("YouTube's check"),
    StepKind.THUMBNAIL: translatable("Thumbnail"),
    StepKind.PLAYLIST: translatable("Playlist"),
    StepKind.CAPTIONS: translatable("Captions"),
    StepKind.COMMENT: translatable("First comment"),
    StepKind.EDIT: translatable("Your edit"),
}
_STEP_STATES = {
    StepStatus.PENDING: translatable("not yet"),
    StepStatus.WATCHING: translatable("waiting for YouTube"),
    StepStatus.DONE: translatable("done"),
    StepStatus.FAILED: translatable("failed"),
}
_EVENTS = {
    "queued": translatable("Added to the queue"),
    "started": translatable("Started"),
    "session_opened": translatable("YouTube began to receive it"),
    "waiting": translatable("Had to wait"),
    "paused": translatable("Paused"),
    "resumed": translatable("Resumed"),
    "cancelled": translatable("Cancelled"),
    "retried": translatable("Tried again"),
    "moved_to_front": translatable("Moved to the front"),
    "taken_off": translatable("Deleted from the queue"),
    "approved": translatable("Approved"),
    "sent_back": translatable("Sent back"),
    "awaiting_approval": translatable("Sent back"),
    "edited": translatable("Edited"),
    "deleted": translatable("Deleted from YouTube"),
    "relinked": translatable("Its file was found again"),
    "reviewed": translatable("You gave your answer"),
    "failed": translatable("Failed"),
    "needs_review": translatable("Needs you"),
    "completed": translatable("Uploaded"),
}
_MOST_EVENTS = 30
STAYS_AFTER_CANCEL = translatable(
    "What is uploaded already stays on YouTube, and scheduled clips there are still published. "
    "Your files are not touched."
)


def task_row(task: TaskView, channel: str, _: Translator, now: datetime, assignee: str = "") -> Row:
    status = Badge(_.status(task.status), _STATUS_TONES.get(task.status, Tone.PLAIN))
    visibility = drafts.visibility_badge(task.metadata, _)._replace(tone=Tone.PLAIN)
    first = [Badge(_("Goes first"), Tone.INFO)] if task.is_at_front else []
    whose = [Badge(_("Assigned to {name}", name=assignee), Tone.INFO)] if assignee else []
    row = Row(
        task.metadata.title,
        f"{channel} · {task.file.name}",
        (status, *first, *whose, visibility),
        video=task.file,
    )
    if task.status is Status.ACTIVE or (task.status in UNFINISHED and task.bytes_sent):
        row = row._replace(progress=task.bytes_sent / max(1, task.bytes_total))
    return row._replace(remark=_remark(task, _, now))


def counts_down(task: TaskView, now: datetime) -> bool:
    return task.status is Status.PENDING and task.not_before is not None and task.not_before > now


def transfer(sent: int, total: int, speed: float, _: Translator) -> str:
    text = _("{sent} of {total}", sent=_.size(sent), total=_.size(total))
    if not speed:
        return text
    return " · ".join((text, _.speed(speed), _("{time} left", time=_.duration(max(0, total - sent) / speed))))


def countdown(until: datetime, _: Translator, now: datetime) -> str:
    left = until - now
    if left <= _SECONDS_SHOWN_WITHIN:
        return _("Goes on in {time}", time=_.duration(left.total_seconds()))
    hours, minutes = divmod(round(left / timedelta(minutes=1)), 60)
    if hours:
        return _("Goes on in {time}", time=_("{hours} h {minutes} min", hours=hours, minutes=minutes))
    return _("Goes on in {time}", time=_("{minutes} min", minutes=minutes))


def tick_ms(until: datetime, now: datetime) -> int:
    """How soon a countdown must be drawn again."""
    return 1000 if until - now <= _SECONDS_SHOWN_WITHIN else 30_000


def steps(task: TaskView, _: Translator) -> list[tuple[str, str]]:
    lines = []
    for step in task.steps:
        due = f" ({_.time(step.not_before)})" if step.not_before else ""
        lines.append((_(_STEPS[step.kind]), _(_STEP_STATES[step.status]) + due))
    return lines


def history(activity: Sequence[Activity], _: Translator) -> tuple[tuple[str, str], ...]:
    """The newest first."""
    lines = []
    for entry in reversed(activity[-_MOST_EVENTS:]):
        what = _(_EVENTS.get(entry.event, entry.event))
        lines.append((_.time(entry.at), f"{what}: {_.cause(entry.problem)}" if entry.problem else what))
    return tuple(lines)


def _remark(task: TaskView, _: Translator, now: datetime) -> Badge:
    worst = min(task.problems, key=lambda problem: problem.level is not Level.ERROR, default=None)
    if task.status is Status.ACTIVE or (task.status is Status.PAUSED and not worst):
        return Badge(transfer(task.bytes_sent, task.bytes_total, task.speed_bps, _))
    if task.not_before and counts_down(task, now):
        why = f" · {_.cause(worst)}" if worst else ""
        tone = Tone.ERROR if has_error(task.problems) else Tone.PLAIN
        return Badge(countdown(task.not_before, _, now) + why, tone)
    if worst:
        return Badge(_.cause(worst), tone_of(worst))
    if task.status is Status.PENDING:
        return Badge(_("Waiting for its turn") + f" · {_.size(task.bytes_total)}")
    states = (f"{_(_STEPS[step.kind])}: {_(_STEP_STATES[step.status])}" for step in task.steps)
    return Badge(" · ".join((_.size(task.bytes_total), *states)))
