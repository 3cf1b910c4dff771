"""Changes to any number of clips, queued or published.

Each answers `edit_id` (null where no clip was taken), `changed` (queued clips, changed at once), `waiting`
(clips to be changed on YouTube) and `refused` (each with `task_id`, `file` and `problem`).
"""

from clipferry.domain.edits import Change
from clipferry.messages.commands import Command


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
