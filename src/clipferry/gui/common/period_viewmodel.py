from clipferry.domain.scheduling.period import Period, Unit
from clipferry.features.reports.service import ReportsService
from clipferry.features.reports.text import period_in_words
from clipferry.gui.common.display_values import Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session


class PeriodViewModel(ScreenViewModel):
    """The day, week or month that a report covers. It follows the clock until an earlier one is picked."""

    def __init__(self, session: Session, unit: Unit) -> None:
        super().__init__(session)
        self._unit = unit
        self._earlier: Period | None = None

    @property
    def period(self) -> Period:
        return self._earlier or self._current

    @property
    def title(self) -> str:
        return period_in_words(self.period, self._session.words.language)

    @property
    def is_current(self) -> bool:
        return self._earlier is None

    @property
    def unit(self) -> str:
        return self._unit

    @property
    def units(self) -> list[Option]:
        _ = self._session.words
        return [
            Option(Unit.DAY, _("Daily")),
            Option(Unit.WEEK, _("Weekly")),
            Option(Unit.MONTH, _("Monthly")),
        ]

    def can_turn(self, steps: int) -> bool:
        return steps < 0 or not self.is_current

    def turn(self, steps: int) -> None:
        self._open(self.period.turned(steps))

    def show_today(self) -> None:
        self._open(self._current)

    def choose_unit(self, unit: str) -> None:
        self._unit = Unit(unit)
        self._open(Period.around(self._earlier.first_day, self._unit) if self._earlier else self._current)

    @property
    def _current(self) -> Period:
        return self._session.app.service(ReportsService).current(self._unit)

    def _open(self, period: Period) -> None:
        self._go_to(period)
        self.changed.emit()

    def _go_to(self, period: Period) -> None:
        self._earlier = period if period.first_day < self._current.first_day else None
