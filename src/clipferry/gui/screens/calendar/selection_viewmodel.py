"""The clips that are picked on the calendar, to be moved together. A pick outlives a turn of the page."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from clipferry.domain.queue.gate import NEVER
from clipferry.domain.scheduling.recurrence import INSTANT
from clipferry.features.scheduling.model import CalendarEntry
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session


class CalendarSelectionViewModel(ScreenViewModel):
    def __init__(self, session: Session, shown_channel: Callable[[], str | None]) -> None:
        super().__init__(session)
        self._shown_channel = shown_channel
        self._anchor: datetime | None = None
        self.is_on = False
        self.ids: set[str] = set()
        """Always the same object, since buttons hold it."""

    def begin(self) -> None:
        self.is_on = True
        self.changed.emit()

    def end(self) -> None:
        self.is_on, self._anchor = False, None
        self.ids.clear()
        self.changed.emit()

    def toggle(self, entry: CalendarEntry) -> None:
        self._anchor = entry.at
        self.ids ^= {entry.task_id}
        self.begin()

    def extend_to(self, entry: CalendarEntry) -> None:
        first, last = sorted((self._anchor or entry.at, entry.at))
        self._anchor = self._anchor or entry.at
        self._read(first, last + INSTANT, self._add)

    def toggle_span(self, start: datetime, end: datetime) -> None:
        self._anchor = start
        self._read(start, end, self._add_or_remove)

    def take_all_ahead(self) -> None:
        self._read(self._session.app.clock(), NEVER, self._add)

    def _read(self, start: datetime, end: datetime, then: Callable[[Sequence[str]], None]) -> None:
        self.begin()
        between = self._session.app.service(SchedulingService).ids_between
        self._session.compute(partial(between, start, end, self._shown_channel()), then)

    def _add(self, ids: Sequence[str]) -> None:
        if self.is_on:
            self.ids.update(ids)
            self.changed.emit()

    def _add_or_remove(self, ids: Sequence[str]) -> None:
        if self.ids.issuperset(ids):
            self.ids.difference_update(ids)
            self.changed.emit()
        else:
            self._add(ids)
