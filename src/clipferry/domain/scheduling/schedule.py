"""When clips are published."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.recurrence import Recurrence, TakenTimes
from clipferry.domain.scheduling.schedule_rule import MOST_PER_DAY, Rule, When, in_utc

__all__ = ["LEAD_TIME", "Schedule", "When", "days_later", "gentle_spread", "in_utc"]

LEAD_TIME = timedelta(minutes=15)
"""A slot that Clipferry picks is at least this far ahead, to leave time for the upload."""


class Schedule(Rule):
    def zone(self, default: str) -> ZoneInfo:
        return ZoneInfo(self.timezone or default)

    def next_free(self, now: datetime, zone: ZoneInfo, taken: Iterable[datetime]) -> datetime:
        """The rule's first time that leaves room for the upload, and keeps its gap from those `taken`."""
        return Recurrence(self, zone, now + LEAD_TIME).first_free(now + LEAD_TIME, TakenTimes(taken))

    def repeatable(self) -> "Schedule | None":
        """The same pattern for a later import, or None where it was one moment."""
        if self.every_hours:
            # Its start holds the time of day.
            return self
        if self.spread and self.start:
            days = max(1, (self.spread.until - self.start.date()).days + 1)
            per_day = min(MOST_PER_DAY, ceil(self.spread.clips / days))
            return self.model_copy(update={"start": None, "spread": None, "per_day": per_day})
        return self.model_copy(update={"start": None}) if self.repeats else None


def days_later(at: datetime, days: int, zone: ZoneInfo) -> datetime:
    """At the same time of day in `zone`, whatever summer time does in between."""
    return in_utc(at.astimezone(zone).replace(tzinfo=None, fold=0) + timedelta(days=days), zone)


def gentle_spread() -> Schedule:
    """Offered in place of a flood: three clips a day, around lunch, the afternoon and the evening."""
    return Schedule(per_day=3, between=(time(12), time(20)), random_minutes=10, min_gap_minutes=60)
