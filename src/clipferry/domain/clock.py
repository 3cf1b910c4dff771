"""The clock that tests can replace."""

from collections.abc import Callable
from datetime import UTC, datetime

Clock = Callable[[], datetime]
"""Tells the time in UTC. One is handed to everything that needs it, so that tests can move it."""


def system_clock() -> datetime:
    return datetime.now(UTC)
