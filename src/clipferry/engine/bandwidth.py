"""One speed limit for all workers."""

import threading
import time
from collections.abc import Callable

_USUAL_BLOCK_BYTES = 256 * 1024
_LARGEST_BLOCK_BYTES = 1024**2
_SMALLEST_BLOCK_BYTES = 4 * 1024
_BLOCKS_A_SECOND = 40
_FAST_BPS = 4 * 1024**2
_CATCH_UP_SECONDS = 0.05


def _bytes_a_second(limit_mbps: float) -> float:
    return limit_mbps * 1_000_000 / 8


def block_size(limit_mbps: float, speed_bps: float = 0) -> int:
    """Small blocks under a low limit, so that no worker's connection stays silent for long.

    Large ones cost less, but each must leave before the stall time, so only a fast link gets them.
    """
    if not limit_mbps:
        return _LARGEST_BLOCK_BYTES if speed_bps > _FAST_BPS else _USUAL_BLOCK_BYTES
    share = _bytes_a_second(limit_mbps) / _BLOCKS_A_SECOND
    return int(min(_USUAL_BLOCK_BYTES, max(_SMALLEST_BLOCK_BYTES, share)))


class Bandwidth:
    """Each block books the next free stretch of time."""

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._lock = threading.Lock()
        self._booked_until = self._limit_mbps = 0.0

    def book(self, size: int, limit_mbps: float) -> float:
        """Returns the seconds to wait before sending."""
        if not limit_mbps:
            return 0
        with self._lock:
            now = self._monotonic()
            if limit_mbps > self._limit_mbps:
                # What was booked under a lower limit would hold the higher one up.
                self._booked_until = min(self._booked_until, now)
            self._limit_mbps = limit_mbps
            # A sender that woke a little late may catch up, or the rate would fall short.
            start = max(self._booked_until, now - _CATCH_UP_SECONDS)
            self._booked_until = start + size / _bytes_a_second(limit_mbps)
            return max(0, self._booked_until - now)
