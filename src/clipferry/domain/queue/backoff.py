"""Exponential back-off with jitter."""

from datetime import timedelta
from random import Random

CAP_SECONDS = 600
_JITTER = 0.2
_LONGEST_RETRY_AFTER = 24 * 3600


def backoff(
    failures: int, base_seconds: float, random: Random, retry_after: float | None = None
) -> timedelta:
    """The wait after so many failures in a row: none after the first, then doubling from the base."""
    step = 0 if failures < 2 else min(base_seconds * 2 ** min(failures - 2, 60), CAP_SECONDS)
    asked = min(retry_after or 0, _LONGEST_RETRY_AFTER)
    return timedelta(seconds=max(step * random.uniform(1 - _JITTER, 1 + _JITTER), asked))
