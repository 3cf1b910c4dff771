"""Changes to any number of clips, queued or published.

Each answers `edit_id` (null where no clip was taken), `changed` (queued clips, changed at once), `waiting`
(clips to be changed on YouTube) and `refused` (each with `task_id`, `file` and `problem`).
"""

from datetime import datetime

from clipferry.bus.command import Command
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.editing.change import Change


class EditClips(Command):
    TYPE = "command.edit.apply"

    task_ids: tuple[str, ...]
    change: Change


class UndoEdit(Command):
    TYPE = "command.edit.undo"

    edit_id: str | None = None
    """Its id, or the start of it. None: the latest edit that can be undone."""


class DeleteVideos(Command):
    """Deletes them from YouTube for good. The history keeps them, so they are not uploaded again."""

    TYPE = "command.edit.delete"

    task_ids: tuple[str, ...]


class EditTask(Command):
    """`EditClips` for one clip. None leaves a field as it is; text may hold variables."""

    TYPE = "command.task.edit"

    task_id: str
    title: str | None = None
    description: str | None = None
    tags: tuple[str, ...] | None = None
    category_id: str | None = None
    privacy: Privacy | None = None
    """Given alone, it also takes a scheduled clip off its schedule."""
    publish_at: datetime | None = None
