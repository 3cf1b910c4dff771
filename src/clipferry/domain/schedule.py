"""When a product's clips are published."""

from collections.abc import Container, Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from clipferry.domain.value import Value

When = datetime
"""A time as the user wrote it. One with no offset is read in the schedule's zone, else the setting's."""

LEAD_TIME = timedelta(minutes=15)
"""A slot that Clipferry picks is at least this far ahead, to leave time for the upload."""


def in_utc(when: When, zone: ZoneInfo) -> datetime:
    return (when if when.tzinfo else when.replace(tzinfo=zone)).astimezone(UTC)


class Schedule(Value):
    """Weekly `slots` (0 is Monday), or a clip `every_hours` from `start`, or only a `start`."""

    start: When | None = None
    every_hours: float | None = None
    slots: dict[int, tuple[time, ...]] | None = None
    timezone: str | None = None

    @property
    def repeats(self) -> bool:
        return bool(self.every_hours) or any((self.slots or {}).values())

    def zone(self, default: str) -> ZoneInfo:
        return ZoneInfo(self.timezone or default)

    def time_of(self, number: int, zone: ZoneInfo) -> datetime | None:
        """The time that belongs to a clip's number. Weekly slots give none: they go to who comes first."""
        if self.start is None or self.slots:
            return None
        step = timedelta(hours=self.every_hours or 0) * (number - 1)
        start = in_utc(self.start, zone)
        # Whole days are counted on the wall clock, so that 19:00 stays 19:00 across summer time.
        origin = start.astimezone(zone) if (self.every_hours or 0) % 24 == 0 else start
        return (origin + step).astimezone(UTC)

    def times_from(self, earliest: datetime, zone: ZoneInfo) -> Iterator[datetime]:
        """Every time of a repeating schedule from `earliest` on, in order."""
        start = in_utc(self.start, zone) if self.start else earliest
        earliest = max(earliest, start)
        if self.slots:
            today = earliest.astimezone(zone).date()
            days = (today + timedelta(days=n) for n in count())
            times = (
                datetime.combine(day, at, zone).astimezone(UTC)
                for day in days
                for at in sorted(self.slots.get(day.weekday(), ()))
            )
        else:
            anchored = self.model_copy(update={"start": start})
            passed = int((earliest - start) / timedelta(hours=self.every_hours or 24))
            times = (at for n in count(max(1, passed)) if (at := anchored.time_of(n, zone)))
        return (at for at in times if at >= earliest)

    def next_free(self, now: datetime, zone: ZoneInfo, taken: Container[datetime]) -> datetime:
        return next(at for at in self.times_from(now + LEAD_TIME, zone) if at not in taken)
