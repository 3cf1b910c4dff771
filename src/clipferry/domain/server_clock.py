"""YouTube's time, as learnt from the `Date` of its answers, and how far our clock is from it."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.domain.clock import Clock
from clipferry.domain.problems import Problem, clock

SLACK = timedelta(seconds=30)
"""A smaller difference is put down to the network's delay, or to the system tuning its clock."""
WRONG_BY = timedelta(minutes=5)


class ClockReading(NamedTuple):
    """One instant on both of the computer's clocks. They part when it is set, or sleeps."""

    wall: datetime
    monotonic: float


class ServerClock:
    def __init__(self, own: Clock, on_change: Callable[[], None] = lambda: None) -> None:
        """`on_change` is called when an answer tells what was not known before it."""
        self._own = own
        self._on_change = on_change
        self._measured_at: ClockReading | None = None
        self._offset = timedelta()

    @property
    def is_known(self) -> bool:
        """False before the first answer, and from a jump of our clock until the next."""
        return self._measured_at is not None and not self._has_jumped_since(self._measured_at)

    @property
    def offset(self) -> timedelta:
        """How far YouTube's clock was ahead of ours at its last answer."""
        return self._offset

    @property
    def is_wrong(self) -> bool:
        return abs(self._offset) > WRONG_BY

    def now(self) -> datetime:
        return self._own() + self._offset

    def problem(self) -> Problem | None:
        return clock.CLOCK_WRONG(computer_at=self._own(), youtube_at=self.now()) if self.is_wrong else None

    def moment(self) -> ClockReading:
        return ClockReading(self._own(), time.monotonic())

    def measure(self, date: datetime | None, asked_at: ClockReading) -> None:
        """Takes the `Date` of an answer that has just come from Google, and not from a portal."""
        if self._has_jumped_since(asked_at):
            return
        was_known, before = self.is_known, self._offset
        if date:
            offset = date - self._own()
            self._offset = offset if abs(offset) > SLACK else timedelta()
        self._measured_at = asked_at
        if not was_known or abs(self._offset - before) > SLACK:
            self._on_change()

    def _has_jumped_since(self, then: ClockReading) -> bool:
        now = self.moment()
        return abs(now.wall - then.wall - timedelta(seconds=now.monotonic - then.monotonic)) > SLACK
