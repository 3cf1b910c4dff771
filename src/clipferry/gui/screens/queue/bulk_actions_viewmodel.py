"""Acts on any number of clips at once, asks first where that is destructive, and tells what came of it."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Signal

from clipferry.bus.results import Changed
from clipferry.features.queueing.commands import ActOnTasks, Retry, TaskAction
from clipferry.features.queueing.problems import KEPT_IN_DOUBT
from clipferry.gui.common.display_values import Action, Note, Question, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.queue.batched_command_sender import BatchedCommandSender
from clipferry.gui.screens.queue.text import STAYS_AFTER_CANCEL


class BulkActionsViewModel(ScreenViewModel):
    deleted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.batches = session.shared(BatchedCommandSender)

    def actions(self, ids: Collection[str]) -> tuple[Action, ...]:
        _ = self._session.words
        steering = (
            Action(_("Move to front"), partial(self._act, "front", ids), "arrow-collapse-up"),
            Action(_("Pause"), partial(self._act, "pause", ids), "pause"),
            Action(_("Resume"), partial(self._act, "resume", ids), "play"),
        )
        return (
            Action(_("Retry"), lambda: self._send(Retry(task_ids=tuple(ids))), "refresh"),
            *(steering if self._session.may_publish() else ()),
            Action(_("Cancel"), partial(self._cancel, ids), "close"),
            Action(_("Delete"), partial(self.delete, ids), "trash-can-outline"),
        )

    def _act(self, action: TaskAction, ids: Collection[str]) -> None:
        self._send(ActOnTasks(action=action, task_ids=tuple(ids)))

    def delete(self, ids: Collection[str]) -> None:
        _ = self._session.words
        title = _.plural(
            "Delete {count} clip from the queue?", "Delete {count} clips from the queue?", len(ids)
        )
        text = _(
            "What is not uploaded yet is cancelled. What is uploaded stays on YouTube and in your reports, "
            "is still published at its time, and is not sent again. Your files are not touched."
        )
        command = ActOnTasks(action="delete", task_ids=tuple(ids))
        yes = Action(_("Yes, delete"), partial(self.batches.send, command, len(ids), self._tell_deleted))
        self._session.asked.emit(Question(title, text, yes))

    def _cancel(self, ids: Collection[str]) -> None:
        _ = self._session.words
        title = _.plural("Cancel {count} selected clip?", "Cancel {count} selected clips?", len(ids))
        yes = Action(_("Yes, cancel"), partial(self._act, "cancel", tuple(ids)))
        self._session.asked.emit(Question(title, _(STAYS_AFTER_CANCEL), yes))

    def _send(self, command: ActOnTasks | Retry) -> None:
        self.batches.send(command, len(command.task_ids or ()), self._tell)

    def _tell(self, result: Changed) -> None:
        _ = self._session.words
        if count := result.changed:
            note = Note(_.plural("{count} clip changed.", "{count} clips changed.", count), Tone.GOOD)
        else:
            note = Note(_("Nothing changed: that does not apply to the selected clips."))
        self._session.told.emit(note)

    def _tell_deleted(self, result: Changed) -> None:
        _ = self._session.words
        self.deleted.emit()
        if result.kept:
            self._session.tell(KEPT_IN_DOUBT(count=len(result.kept)))
        else:
            text = _.plural(
                "{count} clip was deleted from the queue.",
                "{count} clips were deleted from the queue.",
                result.changed,
            )
            self._session.told.emit(Note(text, Tone.GOOD))
