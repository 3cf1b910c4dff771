"""When clips are published."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.recurrence import Recurrence, TakenTimes
from clipferry.domain.scheduling.schedule_rule import Rule, When, in_utc

__all__ = ["LEAD_TIME", "Schedule", "When", "gentle_spread", "in_utc"]

LEAD_TIME = timedelta(minutes=15)
"""A slot that Clipferry picks is at least this far ahead, to leave time for the upload."""


class Schedule(Rule):
    def zone(self, default: str) -> ZoneInfo:
        return ZoneInfo(self.timezone or default)

    def next_free(self, now: datetime, zone: ZoneInfo, taken: Iterable[datetime]) -> datetime:
        """The rule's first time that leaves room for the upload, and keeps its gap from those `taken`."""
        return Recurrence(self, zone, now + LEAD_TIME).first_free(now + LEAD_TIME, TakenTimes(taken))


def gentle_spread() -> Schedule:
    """Offered in place of a flood: three clips a day, around lunch, the afternoon and the evening."""
    return Schedule(per_day=3, between=(time(12), time(20)), random_minutes=10, min_gap_minutes=60)
