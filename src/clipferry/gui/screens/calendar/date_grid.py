"""A month or a week as a grid of cells, and the stretch of time that each cell stands for."""

import calendar
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.schedule import in_utc

WEEK = 7
_HOURS = 24


class GridPosition(NamedTuple):
    day: date
    hour: int | None = None
    """None for a whole day."""

    def span(self, zone: ZoneInfo) -> tuple[datetime, datetime]:
        start = datetime.combine(self.day, time(self.hour or 0))
        length = timedelta(hours=_HOURS if self.hour is None else 1)
        return in_utc(start, zone), in_utc(start + length, zone)

    def time_for(self, at: datetime, zone: ZoneInfo) -> datetime:
        """For a clip that is dropped here. It keeps its minutes, and on a whole day its hour too."""
        clock = at.astimezone(zone).time()
        hour = clock.hour if self.hour is None else self.hour
        return in_utc(datetime.combine(self.day, clock.replace(hour=hour, fold=0)), zone)


@dataclass(frozen=True)
class DateGrid:
    day: date
    """Any day on it."""
    is_week: bool = False

    @property
    def days(self) -> list[date]:
        """Whole weeks, from Monday."""
        if self.is_week:
            return [self.day + timedelta(days=n - self.day.weekday()) for n in range(WEEK)]
        return list(calendar.Calendar().itermonthdates(self.day.year, self.day.month))

    @property
    def places(self) -> list[GridPosition]:
        """Row by row, seven in each."""
        days = self.days
        hours = range(_HOURS) if self.is_week else (None,)
        return [GridPosition(day, hour) for hour in hours for day in days]

    def turned(self, pages: int) -> Self:
        if self.is_week:
            return type(self)(self.day + timedelta(weeks=pages), is_week=True)
        year, month = divmod(self.day.year * 12 + self.day.month - 1 + pages, 12)
        return type(self)(date(year, month + 1, 1))
