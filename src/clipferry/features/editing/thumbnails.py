"""Gives a clip another thumbnail after it was queued."""

from typing import Any, NamedTuple

from clipferry.domain.clips.extras import thumbnail_text_of
from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailText
from clipferry.domain.problems import Refusal, uploads
from clipferry.domain.queue.tasks import REPLACEMENT, StepKind
from clipferry.domain.settings import Settings
from clipferry.features.editing.apply import editable, require_right
from clipferry.features.editing.commands import SetThumbnail
from clipferry.media.content_hash import sha256_of
from clipferry.media.pictures import check_picture
from clipferry.store.repositories.tasks import Task
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction


class CurrentThumbnail(NamedTuple):
    duration_s: float
    text: ThumbnailText
    choice: ThumbnailChoice
    is_set: bool
    """Otherwise YouTube picks a frame, and `choice` is the automatic one, to start from."""


def current_thumbnail(tx: Transaction, task_id: str, settings: Settings) -> CurrentThumbnail:
    task = _existing(tx, task_id)
    choice = task.extras.thumbnail or ThumbnailChoice(style=settings.thumbnail.style)
    located = choice.model_copy(update={"picture": choice.picture and task.path.parent / choice.picture})
    text = thumbnail_text_of(task.recipe, task.metadata, tx.now)
    return CurrentThumbnail(task.duration_s, text, located, is_set=task.extras.thumbnail is not None)


def set_thumbnail(tx: Transaction, command: SetThumbnail) -> None:
    task, rights, choice = _existing(tx, command.task_id), tx.using(Access).rights(), command.choice
    require_right(rights, task)
    editable(task, tx)
    values: dict[str, Any] = {}
    if picture := choice.picture:
        check_picture(picture)
        kept = picture.relative_to(task.path.parent) if picture.is_relative_to(task.path.parent) else picture
        choice = choice.model_copy(update={"picture": kept})
        if task.approval and rights.may_publish(task.channel_id):
            digests = task.approval.digests | {kept.as_posix(): sha256_of(picture)}
            values["approval"] = task.approval.model_copy(update={"digests": digests})
    extras = task.extras.model_copy(update={"thumbnail": choice, "auto_thumbnail": False})
    tx.tasks.update(task.id, extras=extras, **values)
    tx.activity.add([task.id], "edited")
    if task.video_id:
        tx.jobs.remove(task.id, StepKind.THUMBNAIL)
        tx.jobs.add(task, [(StepKind.THUMBNAIL, REPLACEMENT)])


def _existing(tx: Transaction, task_id: str) -> Task:
    if not (task := tx.tasks.get(task_id)):
        raise Refusal(uploads.UNKNOWN_TASK(id=task_id))
    return task
