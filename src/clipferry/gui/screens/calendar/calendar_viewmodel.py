from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtCore import QTimer, Signal

from clipferry.domain.queue.tasks import TaskView
from clipferry.domain.topics import Topic
from clipferry.features.scheduling.model import CalendarSpan
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.common.display_values import Action
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.calendar.date_grid import DateGrid
from clipferry.gui.screens.calendar.display_values import (
    CalendarPage,
    Chip,
    ChipLook,
    Mark,
    calendar_page_of,
    chip_of,
    legend,
)
from clipferry.gui.screens.calendar.selection_viewmodel import CalendarSelectionViewModel
from clipferry.gui.screens.clip_editor.clip_editor_viewmodel import ClipEditorViewModel
from clipferry.gui.screens.scheduling.reschedule_viewmodel import RescheduleViewModel

_MOST_IN_A_CELL = 8
# Time alone turns an uploaded clip into a published one.
_LOOK_AGAIN_MS = 60_000


class CalendarViewModel(ScreenViewModel):
    list_wanted = Signal(str, object)
    """With a cell's name, and all its chips."""
    edit_wanted = Signal(object)
    """With the clip's editor."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sheets = Refresher(session, self._prepare, self._show)
        self.page = DateGrid(self._today())
        self.channel_id: str | None = None
        self.sheet: CalendarPage | None = None
        self.reschedule = RescheduleViewModel(session)
        self.selection = CalendarSelectionViewModel(session, lambda: self.channel_id)
        self.reschedule.moved.connect(self.selection.end)
        self.pictures = session.shared(PictureCache)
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
        return f"{chip.spoken}\n{chip.entry.product_name} · {channel}"

    def look_of(self, chip: Chip) -> ChipLook:
        entry, ids = chip.entry, [channel.id for channel in self._session.channels]
        number = ids.index(entry.channel_id) if len(ids) > 1 and entry.channel_id in ids else None
        channel = "" if number is None else self._session.channel_title(entry.channel_id)
        return ChipLook(self.pictures.of(entry.video), channel, number, entry.task_id in self.selection.ids)

    def open_cell(self, position: int) -> None:
        if self.sheet and (cell := self.sheet.cells[position]).total:
            span = self.sheet.page.places[position].span(self._session.words.zone)
            read = partial(self._session.app.service(SchedulingService).agenda, [span], self.channel_id)
            self._session.compute(read, partial(self._list, cell.name))

    def select_cell(self, position: int) -> None:
        if self.sheet:
            self.selection.toggle_span(*self.sheet.page.places[position].span(self._session.words.zone))

    def open_clip(self, chip: Chip) -> None:
        self._session.compute(partial(self._session.app.queries.tasks, ids=[chip.entry.task_id]), self._edit)

    def drop(self, chip: Chip, position: int, onto: Chip | None = None) -> None:
        if self.sheet:
            target = self.sheet.page.places[position].time_for(chip.entry.at, self._session.words.zone)
            self.reschedule.drop(chip.entry, target, onto.entry if onto else None)

    @property
    def selection_actions(self) -> tuple[Action, ...]:
        _, selection = self._session.words, self.selection
        return (
            Action(_("Select all to come"), selection.take_all_ahead, "select-all"),
            *(self.reschedule.actions(selection.ids) if selection.ids else ()),
            Action(_("Stop selecting"), selection.end, "close"),
        )

    def _edit(self, found: Sequence[TaskView]) -> None:
        for task in found:
            self.edit_wanted.emit(ClipEditorViewModel(self._session, task))

    def _list(self, name: str, spans: Sequence[CalendarSpan]) -> None:
        chips = [chip_of(entry, self._session.words) for entry in spans[0].first]
        if len(chips) == 1:
            self.open_clip(chips[0])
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
