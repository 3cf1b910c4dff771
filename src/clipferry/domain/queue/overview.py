"""What the screens and the command line read about the queue as a whole."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import Status
from clipferry.domain.value import Value

LONG_WAIT = timedelta(minutes=15)
"""`run` stays through a shorter one."""


class Summary(Value):
    """Covers every task that is not done, and those finished since the moment asked for."""

    counts: dict[Status, int]
    uploaded: dict[Visibility, int]
    held_back: int = 0
    """Uploaded too, but made private, rejected or not found by YouTube."""
    clips_in_part: float = 0
    """The fractions that are sent of the active clips, added up."""
    bytes_sent: int
    bytes_total: int
    speed_bps: float
    """Bytes a second."""

    def count(self, statuses: Iterable[Status]) -> int:
        return sum(self.counts.get(status, 0) for status in statuses)

    @property
    def eta_seconds(self) -> float | None:
        return (self.bytes_total - self.bytes_sent) / self.speed_bps if self.speed_bps else None


class Outlook(Value):
    """What is left to do, later steps included, and what stands in its way."""

    is_waiting: bool
    """A clip or a step is unfinished. Watching a video that YouTube is processing does not count."""
    next_at: datetime | None
    """When work can next go on. None where only a person can move it, or nothing is left."""
    waits: tuple[Problem, ...]
    """Each cause that holds many clips at once, such as quota or the network."""

    def has_only_long_waits(self, now: datetime) -> bool:
        return self.next_at is None or self.next_at - now > LONG_WAIT


class BatchView(Value):
    id: str
    name: str
    created_at: datetime
    counts: dict[Status, int]


class Activity(Value):
    at: datetime
    event: str
    problem: Problem | None = None


class DeadLetter(Value):
    id: str
    type: str
    at: datetime
    error: str


class BackupFile(Value):
    path: Path
    made_at: datetime
    size: int
