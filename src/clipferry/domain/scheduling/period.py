"""A day, a week or a month on the user's own calendar."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import Self
from zoneinfo import ZoneInfo

_DAY, _HOUR = timedelta(days=1), timedelta(hours=1)


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"


@dataclass(frozen=True)
class Period:
    unit: Unit
    first_day: date

    @classmethod
    def around(cls, day: date, unit: Unit) -> Self:
        """A week starts on Monday."""
        days_in = {Unit.DAY: 0, Unit.WEEK: day.weekday(), Unit.MONTH: day.day - 1}[unit]
        return cls(unit, day - days_in * _DAY)

    @property
    def last_day(self) -> date:
        return self.turned(1).first_day - _DAY

    def turned(self, steps: int) -> "Period":
        if self.unit is Unit.MONTH:
            year, month = divmod(self.first_day.year * 12 + self.first_day.month - 1 + steps, 12)
            return Period(self.unit, date(year, month + 1, 1))
        return Period(self.unit, self.first_day + steps * (7 if self.unit is Unit.WEEK else 1) * _DAY)

    def span(self, zone: ZoneInfo) -> tuple[datetime, datetime]:
        """Its first moment, and the next period's."""
        return _midnight(self.first_day, zone), _midnight(self.last_day + _DAY, zone)

    def parts(self, zone: ZoneInfo) -> list[datetime]:
        """When each hour of a day starts, or each day of a longer period."""
        if self.unit is Unit.DAY:
            start, end = self.span(zone)
            return [start + hour * _HOUR for hour in range((end - start) // _HOUR)]
        days = (self.last_day - self.first_day).days + 1
        return [_midnight(self.first_day + day * _DAY, zone) for day in range(days)]


def _midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)
