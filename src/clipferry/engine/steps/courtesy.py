"""Uploads go first when the processor is what limits them."""

import time
from collections.abc import Callable

from clipferry.engine.steps.step import Step

_LOOK_SECONDS = 0.1
_MOST_LOOKS = 50
_BUSY_CORES = 0.4
"""Python runs one thread at a time, so from about here a step would take its time from the uploads."""


def give_way(step: Step, cpu_seconds: Callable[[], float] = time.process_time) -> None:
    """Waits a few seconds at most, so steps go on however long the queue is."""
    for _ in range(_MOST_LOOKS):
        with step.context.database.read() as tx:
            if not tx.tasks.claims():
                return
        began, spent = time.monotonic(), cpu_seconds()
        if step.line.wire.interrupted.wait(_LOOK_SECONDS):
            return
        if cpu_seconds() - spent <= _BUSY_CORES * (time.monotonic() - began):
            return
