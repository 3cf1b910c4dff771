from datetime import date

from PySide6.QtCore import Signal

from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.features.earnings.text import days_in_words
from clipferry.gui.common.display_values import Option
from clipferry.gui.common.period_viewmodel import PeriodViewModel
from clipferry.gui.common.session import Session

_ALL_TIME, _OWN_DAYS = "all", "own"


class DayRangeViewModel(PeriodViewModel):
    """A month, any run of days, or all time."""

    days_wanted = Signal(object, object)
    """With the first and the last day to start from."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, Unit.MONTH)
        self._kind: str = Unit.MONTH
        self._own = DayRange.of(self.period)
        self.is_chosen = False
        """Until the user chooses, it goes where the orders are."""

    @property
    def days(self) -> DayRange | None:
        return {Unit.MONTH: DayRange.of(self.period), _OWN_DAYS: self._own}.get(self._kind)

    @property
    def title(self) -> str:
        return days_in_words(self.days, self._session.words)

    @property
    def unit(self) -> str:
        return self._kind

    @property
    def units(self) -> list[Option]:
        _ = self._session.words
        return [Option(Unit.MONTH, _("Monthly")), Option(_ALL_TIME, _("All time"))]

    def can_turn(self, steps: int) -> bool:
        return self.days is not None and self.days.turned(steps).first <= self._current.last_day

    def turn(self, steps: int) -> None:
        self.is_chosen = True
        if self._kind == _OWN_DAYS:
            self.choose_days(*self._own.turned(steps))
        else:
            super().turn(steps)

    def show_today(self) -> None:
        self._kind, self.is_chosen = Unit.MONTH, True
        super().show_today()

    def choose_unit(self, unit: str) -> None:
        self._kind, self.is_chosen = unit, True
        self.changed.emit()

    def ask_days(self) -> None:
        self.days_wanted.emit(*(self.days or self._own))

    def choose_days(self, one_end: date, other_end: date) -> None:
        self._kind, self.is_chosen = _OWN_DAYS, True
        self._own = DayRange(*sorted((one_end, other_end)))
        self.changed.emit()

    def follow(self, latest: date | None) -> bool:
        """Unless the user has chosen, opens the latest order's month. Says whether that changed anything."""
        if self.is_chosen:
            return False
        shown, self._kind = self.days, Unit.MONTH if latest else _ALL_TIME
        self._go_to(Period.around(latest, Unit.MONTH) if latest else self._current)
        if has_moved := self.days != shown:
            self.changed.emit()
        return has_moved
