"""What the calendar shows, what may be moved on it, and what a schedule is tried out on."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.problems import Problem, schedules
from clipferry.domain.queue.tasks import UNDER_WAY, Status


class PublishStage(StrEnum):
    QUEUED = "queued"
    UPLOADED = "uploaded"
    """YouTube has it, and will publish it at its time."""
    PUBLISHED = "published"
    AWAITING = "awaiting_approval"
    STUCK = "stuck"
    """It waits for a person, and will not be published as things stand."""


def stage_of(status: Status, at: datetime, now: datetime) -> PublishStage:
    if status is Status.COMPLETED:
        return PublishStage.PUBLISHED if at <= now else PublishStage.UPLOADED
    if status is Status.AWAITING_APPROVAL:
        return PublishStage.AWAITING
    return PublishStage.QUEUED if status in UNDER_WAY else PublishStage.STUCK


class CalendarEntry(NamedTuple):
    task_id: str
    channel_id: str
    title: str
    at: datetime
    stage: PublishStage
    product_name: str
    video: Path

    def why_fixed(self, now: datetime) -> Problem | None:
        is_public = self.stage in (PublishStage.UPLOADED, PublishStage.PUBLISHED) and self.at <= now
        return schedules.MOVE_OF_A_PUBLIC_CLIP(title=self.title) if is_public else None

    def why_not_to(self, target: datetime, now: datetime) -> Problem | None:
        return self.why_fixed(now) or (
            schedules.MOVE_TO_THE_PAST(publish_at=target) if target <= now else None
        )


class CalendarSpan(NamedTuple):
    """A day or an hour: how many clips it holds, and the first of them."""

    total: int
    first: Sequence[CalendarEntry]


class Upcoming(NamedTuple):
    """The clips that YouTube has, and will make public by itself."""

    clips: int
    first_at: datetime
    last_at: datetime


LONG_GAP = timedelta(days=14)


class ScheduleAhead(NamedTuple):
    """How full the coming days are, and how far each channel's schedule reaches."""

    per_day: Sequence[int]
    last_at: Mapping[str, datetime]
    """By channel. One that has nothing scheduled from the first day on is left out."""
    before_gap: Mapping[str, datetime | None]
    """The channels whose clips stop within these days for a `LONG_GAP` or more, and go on after it.

    Each has its last time before the gap, or None where the gap has begun.
    """
    public_on_upload: int
    """Clips with no publish time that are still on their way."""


class ClipToSchedule(NamedTuple):
    video: Path
    product_name: str
    channel_id: str
    task_id: str = ""
    at: datetime | None = None
    """The time that it holds in the queue, and gives up."""


class SchedulePreview(NamedTuple):
    times: list[datetime]
    problem: Problem | None = None
