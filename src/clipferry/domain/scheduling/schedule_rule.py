"""What a schedule says, and the limits within which it says it."""

import calendar
import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from pydantic import Field, model_validator

from clipferry.domain.value import Value

When = datetime
"""A time as the user wrote it. One with no offset is read in the schedule's zone, else the setting's."""
Weekday = Annotated[int, Field(ge=0, le=6)]
"""0 is Monday."""

WAKING_HOURS = (time(9), time(21))
MOST_PER_DAY = 100
MOST_SPREAD_CLIPS = 1_000_000
MOST_RANDOM_MINUTES = 60
MOST_GAP_MINUTES = 7 * 24 * 60
LONGEST_INTERVAL_HOURS = 366 * 24
_LEAP_YEAR = 2000


def in_utc(when: When, zone: ZoneInfo) -> datetime:
    """A time that summer time skips is read as that much later, and one that it repeats as the first."""
    return (when if when.tzinfo else when.replace(tzinfo=zone)).astimezone(UTC)


class Date(Value):
    """A day of each month, or of one month in each year. In a shorter month it is the last day."""

    day: int = Field(ge=1, le=31)
    month: int | None = Field(None, ge=1, le=12)

    @classmethod
    def parse_all(cls, text: str) -> tuple[Self, ...]:
        """Such as "25, 11.11, 14/2", with the day first. Raises ValueError."""
        found = []
        for part in filter(None, re.split(r"[,;\s]+", text)):
            if not (match := re.fullmatch(r"(\d\d?)(?:[./](\d\d?))?", part)):
                raise ValueError(f"{part!r} is not a day")
            day, month = int(match[1]), int(match[2]) if match[2] else None
            date(_LEAP_YEAR, 1 if month is None else month, day)
            found.append(cls(day=day, month=month))
        return tuple(dict.fromkeys(found))

    def __str__(self) -> str:
        return f"{self.day}.{self.month}" if self.month else str(self.day)

    def falls_on(self, day: date) -> bool:
        if self.month not in (None, day.month) or day.day > self.day:
            return False
        return day.day == self.day or day.day == calendar.monthrange(day.year, day.month)[1]


class Spread(Value):
    """So many clips, shared evenly among the days up to `until`. Any more follow at the same rate."""

    clips: int = Field(ge=1, le=MOST_SPREAD_CLIPS)
    until: date


class Rule(Value):
    """Only a `start`, or one rule that repeats from it: `every_hours`, `slots`, `per_day`, `spread`, `dates`.

    Every rule that passes validation has times without end, so a search for a free one always finds it.
    """

    start: When | None = None
    every_hours: float | None = Field(None, ge=1 / 60, le=LONGEST_INTERVAL_HOURS)
    slots: dict[Weekday, tuple[time, ...]] | None = None
    per_day: int | None = Field(None, ge=1, le=MOST_PER_DAY)
    spread: Spread | None = None
    between: tuple[time, time] = WAKING_HOURS
    not_on: frozenset[Weekday] = Field(frozenset(), max_length=6)
    """With `between`, the days and hours that `per_day` and `spread` keep to."""
    dates: tuple[Date, ...] = ()
    times: tuple[time, ...] = ()
    """On each of the `dates`."""
    random_minutes: int = Field(0, ge=0, le=MOST_RANDOM_MINUTES)
    min_gap_minutes: int = Field(0, ge=0, le=MOST_GAP_MINUTES)
    timezone: str | None = None

    @model_validator(mode="after")
    def _has_times_without_end(self) -> Self:
        if self.between[0] > self.between[1]:
            raise ValueError("the hours end before they begin")
        if self.dates and not self.times:
            raise ValueError("dates need times")
        if self.spread and not self.start:
            raise ValueError("a spread needs a start")
        return self

    @property
    def repeats(self) -> bool:
        has_slots = any((self.slots or {}).values())
        return bool(self.every_hours or has_slots or self.per_day or self.spread or self.dates)

    @property
    def gap(self) -> timedelta:
        return timedelta(minutes=self.min_gap_minutes)
