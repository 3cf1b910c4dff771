"""Leaves gaps in a long series of transactions, in which other writers get their turn."""

import time

_SHORT_REST_SECONDS = 0.002
"""For this process's threads, which are woken as soon as the lock is free."""
_LONG_REST_SECONDS = 0.11
"""For another process, which tries SQLite's lock every 100 ms."""
_LONG_REST_EVERY_SECONDS = 0.8


class WritePacer:
    def __init__(self) -> None:
        self._rested_at = time.monotonic()

    def next_rest(self) -> float:
        """The seconds to wait after the transaction that has just ended."""
        if time.monotonic() - self._rested_at < _LONG_REST_EVERY_SECONDS:
            return _SHORT_REST_SECONDS
        self._rested_at = time.monotonic() + _LONG_REST_SECONDS
        return _LONG_REST_SECONDS

    def rest(self) -> None:
        time.sleep(self.next_rest())
