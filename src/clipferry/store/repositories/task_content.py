"""Between a task and the part of it that an edit may touch."""

from datetime import datetime
from typing import Any

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.editing.change import Content, Part
from clipferry.domain.editing.edit_rules import EditTarget
from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.tasks import Task


def subject_of(task: Task, now: datetime) -> EditTarget:
    at, playlist = task.metadata.publish_at, task.extras.playlist
    is_published = task.status is Status.COMPLETED
    content = Content(
        metadata=task.metadata,
        recipe=task.recipe,
        dated=at or task.created_at,
        playlists=(playlist,) if playlist else (),
    )
    if is_published and at and at <= now:
        content = content.with_metadata(privacy=Privacy.PUBLIC, publish_at=None)
    return EditTarget(task.id, content, now, task.created_at, is_published)


def columns_for(task: Task, content: Content, now: datetime) -> dict[str, Any]:
    metadata = content.metadata
    if Part.VISIBILITY not in subject_of(task, now).content.differences(content):
        # A clip that went out at its time keeps that time, and so its place in the calendar.
        metadata = metadata.model_copy(update=task.metadata.model_dump(include={"privacy", "publish_at"}))
    extras = task.extras.model_copy(update={"playlist": next(iter(content.playlists), None)})
    return {"metadata": metadata, "recipe": content.recipe, "extras": extras}
