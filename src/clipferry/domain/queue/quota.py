"""YouTube's daily quota: two buckets for each Cloud project, refilled at midnight Pacific time."""

from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from clipferry.domain.queue.tasks import StepKind
from clipferry.domain.value import Value

_PACIFIC = ZoneInfo("America/Los_Angeles")

LIST_COST = 1
WRITE_COST = 50
CAPTION_COST = 400
EDIT_COST = LIST_COST + WRITE_COST
"""A read, then a write."""

STEP_COSTS = {
    StepKind.CONFIRM: LIST_COST,
    StepKind.READ_BACK: LIST_COST,
    StepKind.THUMBNAIL: WRITE_COST,
    StepKind.PLAYLIST: WRITE_COST,
    StepKind.CAPTIONS: CAPTION_COST,
    StepKind.COMMENT: WRITE_COST,
    StepKind.EDIT: EDIT_COST,
}


class Bucket(StrEnum):
    UPLOADS = "uploads"
    UNITS = "units"


def quota_day(now: datetime) -> date:
    return now.astimezone(_PACIFIC).date()


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), _PACIFIC).astimezone(UTC)


def next_reset(now: datetime) -> datetime:
    return _start_of(quota_day(now) + timedelta(days=1))


def refilled_at(refused_at: datetime) -> datetime:
    """When to ask again after the server said that a bucket is empty."""
    # Just after midnight, it may only be that this computer's clock is ahead of Google's.
    doubt = timedelta(minutes=20)
    just_reset = refused_at - _start_of(quota_day(refused_at)) < doubt
    return refused_at + doubt if just_reset else next_reset(refused_at)


def units_for_steps(limit: int, cost: int) -> int:
    """How much of a day's units the steps after an upload may use.

    A tenth is kept for the user's own edits, and writes leave a little more for reading videos back.
    """
    return limit - limit // 10 - (limit // 100 if cost > LIST_COST else 0)


class Quota(Value):
    uploads_used: int
    uploads_limit: int
    units_used: int
    units_limit: int
    resets_at: datetime

    @property
    def uploads_left(self) -> int:
        return max(0, self.uploads_limit - self.uploads_used)

    @property
    def units_left(self) -> int:
        return max(0, self.units_limit - self.units_used)

    def affords(self, kind: StepKind, cost: int) -> bool:
        allowed = self.units_limit if kind is StepKind.EDIT else units_for_steps(self.units_limit, cost)
        return self.units_used + cost <= allowed
