from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial

from PySide6.QtCore import QTimer, Signal

from clipferry.domain.scheduling.schedule import in_utc
from clipferry.domain.topics import Topic
from clipferry.features.scheduling.model import CalendarSpan
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.common.display_values import Note
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.calendar.date_grid import DateGrid
from clipferry.gui.screens.calendar.display_values import (
    CalendarPage,
    Chip,
    Mark,
    calendar_page_of,
    chip_of,
    legend,
)
from clipferry.gui.screens.calendar.reschedule_viewmodel import RescheduleViewModel

_MOST_IN_A_CELL = 8
# Time alone turns an uploaded clip into a published one.
_LOOK_AGAIN_MS = 60_000


class CalendarViewModel(ScreenViewModel):
    list_wanted = Signal(str, object)
    """With a cell's name, and all its chips."""
    time_wanted = Signal(object)
    """With the chip that the user wants to move."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sheets = Refresher(session, self._prepare, self._show)
        self.page = DateGrid(self._today())
        self.channel_id: str | None = None
        self.sheet: CalendarPage | None = None
        self.reschedule = RescheduleViewModel(session)
        clock = QTimer(self, interval=_LOOK_AGAIN_MS)
        clock.start()
        self.refresh_on(Topic.TASKS, Topic.CHANNELS, Topic.TEAM)
        self.refresh_on(session.settings_changed, self.reschedule.changed, clock.timeout)

    def refresh(self) -> None:
        if all(option.value != self.channel_id for option in self.channel_filters):
            self.channel_id = None
        self._sheets.request()

    @property
    def legend(self) -> list[Mark]:
        return legend(self._session.words, in_team=bool(self._session.team))

    @property
    def is_empty(self) -> bool:
        return self.sheet is not None and not any(cell.total for cell in self.sheet.cells)

    def turn(self, pages: int) -> None:
        self._open(self.page.turned(pages))

    def show_today(self) -> None:
        self._open(replace(self.page, day=self._today()))

    def show_weeks(self, is_week: bool) -> None:
        self._open(replace(self.page, is_week=is_week))

    def point_at(self, position: int) -> None:
        """The week view opens on the day that was last pointed at."""
        if self.sheet and self.sheet.page.days == self.page.days:
            day = self.page.places[position].day
            if self.page.is_week or day.month == self.page.day.month:
                self.page = replace(self.page, day=day)

    def choose_channel(self, channel_id: str | None) -> None:
        self.channel_id = channel_id
        self.refresh_if_on_screen()

    def describe(self, chip: Chip) -> str:
        channel = self._session.channel_title(chip.entry.channel_id)
        return f"{chip.spoken} · {channel}" if self.has_several_channels else chip.spoken

    def open_cell(self, position: int) -> None:
        if self.sheet and (cell := self.sheet.cells[position]).total:
            span = self.sheet.page.places[position].span(self._session.words.zone)
            read = partial(self._session.app.service(SchedulingService).agenda, [span], self.channel_id)
            self._session.compute(read, partial(self._list, cell.name))

    def pick(self, chip: Chip) -> None:
        now = self._session.app.clock()
        if problem := chip.entry.why_fixed(now) or self.reschedule.why_not_mine(chip.entry):
            self.reschedule.refuse(problem)
        else:
            self.time_wanted.emit(chip)

    def drop(self, chip: Chip, position: int) -> None:
        if self.sheet:
            place = self.sheet.page.places[position]
            self.reschedule.move(chip.entry, place.time_for(chip.entry.at, self._session.words.zone))

    def wall_clock(self, chip: Chip) -> datetime:
        return chip.entry.at.astimezone(self._session.words.zone).replace(tzinfo=None)

    def objections(self, chip: Chip, wall_clock: datetime) -> list[Note]:
        note = self.reschedule.objection(chip.entry, in_utc(wall_clock, self._session.words.zone))
        return [note] if note else []

    def move(self, chip: Chip, wall_clock: datetime) -> None:
        self.reschedule.move(chip.entry, in_utc(wall_clock, self._session.words.zone))

    def _list(self, name: str, spans: Sequence[CalendarSpan]) -> None:
        chips = [chip_of(entry, self._session.words) for entry in spans[0].first]
        if len(chips) == 1:
            self.pick(chips[0])
        elif chips:
            self.list_wanted.emit(name, chips)

    def _today(self) -> date:
        return self._session.app.clock().astimezone(self._session.words.zone).date()

    def _open(self, page: DateGrid) -> None:
        self.page = page
        self.refresh_if_on_screen()

    def _prepare(self) -> Callable[[], CalendarPage]:
        service, words = self._session.app.service(SchedulingService), self._session.words
        page, channel_id, today = self.page, self.channel_id, self._today()

        def read() -> CalendarPage:
            spans = service.agenda(
                [place.span(words.zone) for place in page.places], channel_id, _MOST_IN_A_CELL
            )
            return calendar_page_of(page, spans, service.presets(), today, words)

        return read

    def _show(self, sheet: CalendarPage) -> None:
        self.sheet = sheet
        self.changed.emit()
