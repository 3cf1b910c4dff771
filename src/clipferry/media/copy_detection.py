"""Waits for files that are still being copied."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

QUIET_S = 1.0
TIMEOUT_SECONDS = 30.0
_POLL_S = 0.05
_CLOCK_SKEW_S = 5.0
"""How far a file server's clock may run ahead. A later time is a wrong date, not a fresh write."""


def still_changing(paths: Iterable[Path], cancelled: Callable[[], bool]) -> set[Path]:
    """Waits until each file has been quiet for a second, and returns those that never were."""
    started = time.monotonic()
    watched: dict[Path, tuple[tuple[int, float], float]] = {}
    for path in paths:
        state = _state(path)
        age = time.time() - state[1]
        if -_CLOCK_SKEW_S < age < QUIET_S:
            watched[path] = state, time.monotonic() - max(age, 0)

    while watched and not cancelled() and time.monotonic() - started < TIMEOUT_SECONDS:
        time.sleep(_POLL_S)
        for path, (earlier, changed_at) in list(watched.items()):
            if (state := _state(path)) != earlier:
                watched[path] = state, time.monotonic()
            elif time.monotonic() - changed_at >= QUIET_S:
                del watched[path]
    return set(watched)


def _state(path: Path) -> tuple[int, float]:
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime
