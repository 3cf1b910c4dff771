"""What a story that is played in the real window is made of."""

import time
from collections.abc import Callable, Generator
from typing import Any

Story = Generator[None, None, Any]
"""Yields to the event loop until the next tick."""

TICK_MS = 5
_TIMEOUT_SECONDS = 180


def until(condition: Callable[[], object]) -> Story:
    """Returns the longest that a tick was late meanwhile, in milliseconds."""
    deadline, worst = time.monotonic() + _TIMEOUT_SECONDS, 0.0
    while not condition():
        last = time.monotonic()
        assert last < deadline, "it never came true"
        yield
        worst = max(worst, 1000 * (time.monotonic() - last) - TICK_MS)
    return worst


def wait(seconds: float) -> Story:
    end = time.monotonic() + seconds
    return (yield from until(lambda: time.monotonic() > end))
