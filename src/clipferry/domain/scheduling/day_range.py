"""Any run of days on the user's own calendar."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.period import Period, Unit

_DAY = timedelta(days=1)
_MOST_DAILY_PARTS, _MOST_WEEKLY_PARTS = 31, 26


class DayRange(NamedTuple):
    """Both ends are included."""

    first: date
    last: date

    @classmethod
    def of(cls, period: Period) -> "DayRange":
        return cls(period.first_day, period.last_day)

    @property
    def length(self) -> timedelta:
        return self.last - self.first + _DAY

    @property
    def month(self) -> Period | None:
        """The calendar month that it covers exactly, if there is one."""
        month = Period.around(self.first, Unit.MONTH)
        return month if self == DayRange.of(month) else None

    @property
    def unit(self) -> Unit:
        """Of its `parts`."""
        if self.length.days <= _MOST_DAILY_PARTS:
            return Unit.DAY
        return Unit.WEEK if self.length.days <= 7 * _MOST_WEEKLY_PARTS else Unit.MONTH

    def span(self, zone: ZoneInfo) -> tuple[datetime, datetime]:
        """Its first moment, and the next day's after it."""
        return Period(Unit.DAY, self.first).span(zone)[0], Period(Unit.DAY, self.last).span(zone)[1]

    def turned(self, steps: int) -> "DayRange":
        if month := self.month:
            return DayRange.of(month.turned(steps))
        return DayRange(self.first + steps * self.length, self.last + steps * self.length)

    def before(self, today: date) -> "DayRange":
        """What to compare it with. While it is not over, that is only as many days as have begun."""
        earlier = self.turned(-1)
        if self.first <= today < self.last:
            return DayRange(earlier.first, min(earlier.last, earlier.first + (today - self.first)))
        return earlier

    def parts(self) -> list["DayRange"]:
        """Its days, weeks or months, whichever are few enough for a chart."""
        parts, period = [], Period.around(self.first, self.unit)
        while period.first_day <= self.last:
            parts.append(DayRange(max(self.first, period.first_day), min(self.last, period.last_day)))
            period = period.turned(1)
        return parts
