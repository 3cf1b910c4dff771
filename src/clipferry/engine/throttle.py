"""Sends fewer clips at once after errors, and more again after successes."""

import threading
from collections import Counter

from clipferry.domain.settings import MAX_WORKERS

REFUSALS_BEFORE_ALERT = 3


class Throttle:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ceiling = MAX_WORKERS
        self.refusals = 0
        """403s and 429s since the last success."""
        self.failed_openings = 0
        self.forbidden_openings: Counter[str] = Counter()
        """By channel, in a row."""

    def allowed(self, workers: int) -> int:
        return min(workers, self._ceiling)

    def failed(self, workers: int, status: int, *, opening: bool) -> None:
        with self._lock:
            self._ceiling = max(1, self.allowed(workers) - 1)
            self.refusals += status in (403, 429)
            self.failed_openings += opening

    def opened(self, channel_id: str) -> None:
        self.failed_openings = 0
        del self.forbidden_openings[channel_id]

    def succeeded(self, workers: int) -> None:
        with self._lock:
            self._ceiling = self._ceiling + 1 if self._ceiling + 1 < workers else MAX_WORKERS
            self.refusals = 0
