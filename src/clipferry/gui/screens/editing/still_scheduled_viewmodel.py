"""A pause or a cancel does not reach the clips that YouTube has already. This names them, and does."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.editing.change import Change
from clipferry.domain.queue.quota import WRITE_COST
from clipferry.domain.queue.tasks import TaskView
from clipferry.features.editing.commands import DeleteVideos
from clipferry.gui.common.display_values import Action, Question
from clipferry.gui.common.screen_viewmodel import DialogViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.editing.bulk_edit_viewmodel import BulkEditViewModel
from clipferry.gui.screens.editing.recent_edits_viewmodel import RecentEditsViewModel

_MOST_NAMED = 200


class StillScheduledViewModel(DialogViewModel):
    deleting = Signal(object)
    """With the `RecentEditsViewModel` that shows how far it has come."""

    def __init__(self, session: Session, tasks: Sequence[TaskView]) -> None:
        super().__init__(session)
        _ = session.words
        self._task_ids = tuple(task.id for task in tasks)
        self.title = _.plural(
            "YouTube will still publish {count} clip", "YouTube will still publish {count} clips", len(tasks)
        )
        self.clips = [
            (_.time(at), f"{task.metadata.title} · {task.file.name}")
            for task in tasks[:_MOST_NAMED]
            if (at := task.metadata.publish_at)
        ]
        if len(tasks) > _MOST_NAMED:
            self.clips.append(("", _("And {count} more.", count=len(tasks) - _MOST_NAMED)))

    def unscheduling(self) -> BulkEditViewModel:
        """On YouTube, a clip without its publish time is simply private."""
        return BulkEditViewModel(self._session, self._task_ids, Change(privacy=Privacy.PRIVATE))

    def delete(self) -> None:
        _, count = self._session.words, len(self._task_ids)
        title = _.plural("Delete {count} clip from YouTube?", "Delete {count} clips from YouTube?", count)
        text = _(
            "This cannot be undone. Your files are not touched, and the clips are not uploaded again "
            "unless you ask for it. It uses {units} units of quota.",
            units=count * WRITE_COST,
        )
        delete = partial(self._session.send, DeleteVideos(task_ids=self._task_ids), self._taken)
        self._session.asked.emit(Question(title, text, Action(_("Yes, delete"), delete)))

    def _taken(self, _result: object) -> None:
        self.announce(self.deleting, RecentEditsViewModel(self._session))
