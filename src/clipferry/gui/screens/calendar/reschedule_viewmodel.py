"""Moves one clip to another time, and back."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.editing.change import Change, EditPreview
from clipferry.domain.problems import Level, Problem, team
from clipferry.features.editing.commands import EditClips, EditResult, UndoEdit
from clipferry.features.editing.service import EditingService
from clipferry.features.scheduling.model import CalendarEntry, PublishStage
from clipferry.gui.common.days import time_with_weekday
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session


class ProposedMove(NamedTuple):
    """A move that does more than change the time, and so waits for a yes."""

    title: str
    lines: list[tuple[str, str]]
    """Each line of text that changes: before and after."""
    notes: list[Note]
    accept: Callable[[], object]


class RescheduleViewModel(ScreenViewModel):
    proposed = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._note: Note | None = None
        session.settings_changed.connect(self.dismiss)

    @property
    def notes(self) -> list[Note]:
        return [self._note] if self._note else []

    def dismiss(self) -> None:
        self._tell(None)

    def why_not_mine(self, entry: CalendarEntry) -> Problem | None:
        is_out = entry.stage in (PublishStage.UPLOADED, PublishStage.PUBLISHED)
        may = self._session.may_publish if is_out else self._session.may_edit
        return None if may(entry.channel_id) else team.NOT_ALLOWED()

    def objection(self, entry: CalendarEntry, target: datetime) -> Note | None:
        problem = entry.why_not_to(target, self._session.app.clock()) or self.why_not_mine(entry)
        return self._session.note(problem) if problem else None

    def move(self, entry: CalendarEntry, target: datetime) -> None:
        if problem := entry.why_not_to(target, self._session.app.clock()) or self.why_not_mine(entry):
            self.refuse(problem)
        elif target != entry.at:
            look = partial(
                self._session.app.service(EditingService).preview, (entry.task_id,), Change(publish_at=target)
            )
            self._session.compute(look, partial(self._weigh, entry, target), self.refuse)

    def refuse(self, problem: Problem) -> None:
        self._tell(self._session.note(problem, self._got_it()))

    def _weigh(self, entry: CalendarEntry, target: datetime, preview: EditPreview) -> None:
        session, _ = self._session, self._session.words
        problems = [*(problem for clip in preview.clips for problem in clip.problems), *preview.problems]
        lines = [
            line for clip in preview.clips for line in _changed(clip.before.metadata, clip.after.metadata)
        ]
        send = partial(self._send, entry, target)
        if error := next((problem for problem in problems if problem.level is Level.ERROR), None):
            self.refuse(error)
        elif lines or problems:
            title = _("Move it to {time}?", time=time_with_weekday(target, _))
            self.proposed.emit(ProposedMove(title, lines, [session.note(each) for each in problems], send))
        else:
            send()

    def _send(self, entry: CalendarEntry, target: datetime) -> None:
        command = EditClips(task_ids=(entry.task_id,), change=Change(publish_at=target))
        self._session.send(command, partial(self._moved, entry, target), self.refuse)

    def _moved(self, entry: CalendarEntry, target: datetime, result: EditResult) -> None:
        _ = self._session.words
        if not self._was_refused(result):
            undo = UndoEdit(edit_id=result.edit_id)
            run = partial(self._session.send, undo, self._undone, self.refuse)
            actions = [Action(_("Undo"), run, "undo", undo.edit_id)] if undo.edit_id else []
            text = _("“{title}” moves to {time}.", title=entry.title, time=time_with_weekday(target, _))
            self._tell(Note(text, Tone.GOOD, self._still_to_do(result), (*actions, self._got_it())))

    def _undone(self, result: EditResult) -> None:
        _ = self._session.words
        if not self._was_refused(result):
            text = _("The clip goes back to its earlier time.")
            self._tell(Note(text, Tone.INFO, self._still_to_do(result), (self._got_it(),)))

    def _still_to_do(self, result: EditResult) -> str:
        _ = self._session.words
        return _("The calendar shows it there once YouTube has the new time.") if result.waiting else ""

    def _was_refused(self, result: EditResult) -> bool:
        for refused in result.refused:
            self.refuse(refused.problem)
        return bool(result.refused)

    def _got_it(self) -> Action:
        _ = self._session.words
        return Action(_("Got it"), self.dismiss)

    def _tell(self, note: Note | None) -> None:
        self._note = note
        self.changed.emit()


def _changed(before: Metadata, after: Metadata) -> list[tuple[str, str]]:
    old, new = ([each.title, *each.description.splitlines()] for each in (before, after))
    return [pair for pair in zip_longest(old, new, fillvalue="") if pair[0] != pair[1]]
