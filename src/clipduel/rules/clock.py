"""The site's clock, which tests can stop and advance. Times are seconds since 1970."""

import time


class Clock:
    """The system's time, or `stopped_at`; either can be moved."""

    def __init__(self, stopped_at: float | None = None) -> None:
        self._stopped_at = stopped_at
        self._offset = 0.0

    def now(self) -> float:
        return (time.time() if self._stopped_at is None else self._stopped_at) + self._offset

    def advance(self, seconds: float) -> None:
        self._offset += seconds
