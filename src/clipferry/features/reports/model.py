"""What became of the clips in a period. A clip counts once, by how it stands now."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from clipferry.domain.problems import Problem, uploads
from clipferry.domain.problems.catalog import KINDS
from clipferry.domain.queue.tasks import Status
from clipferry.domain.scheduling.period import Period
from clipferry.features.earnings.service import Commission

ROUTINE_WAITS = frozenset(
    {code for code, kind in KINDS.items() if kind.fix == uploads.GOES_ON}
    | {uploads.CONFIRMING.code, uploads.FILE_BUSY.code}
)
"""Nothing went wrong in these."""

TELLING_VALUES = ("reason", "status", "error", "playlist")
"""Problems with one code are different kinds of error where one of these differs."""


class UploadTotals(NamedTuple):
    uploaded: int = 0
    failed: int = 0
    """Those that wait for a review too."""
    size: int = 0
    timed: int = 0
    """The uploads whose speed is known. One that was found on the channel has none."""
    timed_size: int = 0
    seconds: float = 0

    @property
    def clips(self) -> int:
        return self.uploaded + self.failed

    @property
    def success_rate(self) -> float | None:
        return self.uploaded / self.clips if self.clips else None

    @property
    def average_seconds(self) -> float | None:
        return self.seconds / self.timed if self.timed else None

    @property
    def average_speed(self) -> float | None:
        """Bytes a second."""
        return self.timed_size / self.seconds if self.seconds else None


class Group(NamedTuple):
    """The clips of one channel, or of one product."""

    key: str
    name: str
    tally: UploadTotals


class ClipOutcome(NamedTuple):
    task_id: str
    at: datetime
    status: Status
    title: str
    channel_id: str
    size: int
    speed_bps: float
    video_id: str | None
    product: str
    file: str
    visibility: str | None
    publish_at: datetime | None
    problem: Problem | None
    """Why it failed, or what went wrong after it had arrived."""

    @property
    def seconds(self) -> float | None:
        return self.size / self.speed_bps if self.speed_bps else None


class ErrorKind(NamedTuple):
    example: Problem
    clips: int
    """All that met it, though they may have arrived since."""
    failed: int
    failed_titles: list[str]
    """Of the latest few."""


class ReportEarnings(NamedTuple):
    """Of the orders placed in the period, whenever their clips were uploaded."""

    total: Commission
    by_task: dict[str, Decimal]


@dataclass(frozen=True)
class Report:
    period: Period
    channel_id: str | None
    channel_titles: dict[str, str]
    uploaded_before: int
    """In the period before this one."""
    timeline: list[tuple[datetime, UploadTotals]]
    channels: list[Group]
    products: list[Group]
    errors: list[ErrorKind]
    clips: list[ClipOutcome]
    """The earliest first, and no more than were asked for."""
    earnings: ReportEarnings | None = None
    """None until orders are imported."""

    def commission_of(self, task_id: str) -> Decimal | None:
        return self.earnings.by_task.get(task_id, Decimal(0)) if self.earnings else None

    @property
    def total(self) -> UploadTotals:
        return UploadTotals(*map(sum, zip(*(group.tally for group in self.channels), strict=True)))

    def channel_title(self, channel_id: str) -> str:
        """A disconnected channel's title is forgotten."""
        return self.channel_titles.get(channel_id, channel_id)
