"""Tells the server that a writer is busy, not frozen. A machine that is frozen or cut off cannot say so."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg

from clipferry.store.postgres.driver import TimedConnection

_EVERY_SECONDS = 3
_MOST_BEATS = 40
"""A writer that hangs, such as on a drive, must lose its turn too."""


@contextmanager
def heartbeat(link: TimedConnection) -> Iterator[None]:
    has_ended = threading.Event()

    def beat() -> None:
        with suppress(psycopg.Error):
            for _ in range(_MOST_BEATS):
                if has_ended.wait(_EVERY_SECONDS):
                    return
                link.execute("SELECT", prepare=False)

    thread = threading.Thread(target=beat, name="heartbeat", daemon=True)
    thread.start()
    try:
        yield
    finally:
        has_ended.set()
        thread.join()
