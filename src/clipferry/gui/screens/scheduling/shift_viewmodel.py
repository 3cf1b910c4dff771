"""Asks by how many days some clips are to move."""

from PySide6.QtCore import Signal

from clipferry.domain.editing.edit_rules import MOST_SHIFT_DAYS
from clipferry.domain.problems import schedules
from clipferry.domain.scheduling.schedule import days_later
from clipferry.gui.common.days import time_span
from clipferry.gui.common.display_values import Note, Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.scheduling.selected_clips import SelectedClips


class ShiftViewModel(ScreenViewModel):
    chosen = Signal(int)
    """With the days, which are below zero for earlier."""

    most_days = MOST_SHIFT_DAYS

    def __init__(self, session: Session, selected: SelectedClips) -> None:
        super().__init__(session)
        _, times = session.words, [clip.at for clip in selected.clips if clip.at]
        self._first, self._last = min(times), max(times)
        self._remarks = selected.remarks(_)
        self.clip_count = len(times)
        self.days, self.direction = 1, 1
        self.directions = (Option(1, _("Postpone")), Option(-1, _("Bring forward")))

    def set_days(self, days: int) -> None:
        self.days = days
        self.changed.emit()

    def set_direction(self, direction: int) -> None:
        self.direction = direction
        self.changed.emit()

    @property
    def spans(self) -> tuple[str, str]:
        """From the first clip to the last: before the move, and after it."""
        _, now = self._session.words, self._session.app.clock()
        first, last = (days_later(at, self.days * self.direction, _.zone) for at in (self._first, self._last))
        return time_span(self._first, self._last, now, _), time_span(first, last, now, _)

    @property
    def objection(self) -> Note | None:
        first = days_later(self._first, self.days * self.direction, self._session.words.zone)
        has_passed = first <= self._session.app.clock()
        return self._session.note(schedules.MOVE_TO_THE_PAST(publish_at=first)) if has_passed else None

    @property
    def notes(self) -> list[Note]:
        return [objection] if (objection := self.objection) else self._remarks

    def choose(self) -> bool:
        if is_possible := not self.objection:
            self.chosen.emit(self.days * self.direction)
        return is_possible
