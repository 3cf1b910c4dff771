"""Changes to any number of clips, queued or published."""

from datetime import datetime

from clipferry.bus.command import Command
from clipferry.bus.results import RefusedTask
from clipferry.domain.clips.metadata import EditableValues
from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.domain.editing.change import Change
from clipferry.domain.value import Value


class EditResult(Value):
    edit_id: str | None
    """None where no clip was taken."""
    changed: int
    """Queued clips, changed at once."""
    waiting: int
    """Clips still to be changed on YouTube."""
    refused: list[RefusedTask]


class EditClips(Command[EditResult]):
    TYPE = "command.edit.apply"

    task_ids: tuple[str, ...]
    change: Change


class UndoEdit(Command[EditResult]):
    TYPE = "command.edit.undo"

    edit_id: str | None = None
    """Its id, or the start of it. None: the latest edit that can be undone."""


class DeleteVideos(Command[EditResult]):
    """Deletes them from YouTube for good. The history keeps them, so they are not uploaded again."""

    TYPE = "command.edit.delete"

    task_ids: tuple[str, ...]


class SetThumbnail(Command[None]):
    """For a queued clip, or one that is on YouTube already."""

    TYPE = "command.edit.thumbnail"

    task_id: str
    choice: ThumbnailChoice


class EditTask(Command[None], EditableValues):
    """`EditClips` for one clip. None leaves a field as it is; text may hold variables."""

    TYPE = "command.task.edit"

    task_id: str
    publish_at: datetime | None = None
