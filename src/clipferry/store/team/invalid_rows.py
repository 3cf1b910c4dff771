"""A member in psql can store any JSON in a clip. Such a clip is shown as unreadable, and stops no other."""

from datetime import datetime

from clipferry.domain.clips.extras import thumbnail_text_of
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.problems import team
from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.tasks import Task, blanked

_EDITORS_OWN = (Status.AWAITING_APPROVAL, Status.CANCELLED)


def readable_or_blank(task: Task, now: datetime) -> Task:
    """The task itself, or one with no text at all, which YouTube would never take."""
    is_whole = all((task.metadata, task.recipe, task.extras))
    if is_whole and (task.status not in _EDITORS_OWN or _has_real_times(task, now)):
        return task
    return blanked(task, Metadata(title=""), team.UNREADABLE_CLIP(file=task.path.name))


def _has_real_times(task: Task, now: datetime) -> bool:
    try:
        thumbnail_text_of(task.recipe, task.metadata, now)
    except (ValueError, TypeError, LookupError, OverflowError, OSError):
        return False
    return (task.metadata.publish_at or now).tzinfo is not None
