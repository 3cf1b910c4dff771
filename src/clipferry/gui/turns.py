"""Has long work on another thread stand back while the window draws.

Qt takes Python's lock and gives it up hundreds of times for one frame. Beside a busy thread, each is a wait.
"""

import threading
import time

from clipferry.gui.session import Session

_TURN_SECONDS = 0.008
"""Of its own CPU time, so that a busy computer or a slow disk does not shorten a turn."""
_PATIENCE_SECONDS = 0.05


class Turns:
    """For one piece of work, on one thread."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ends_at: float | None = None

    def offer(self) -> None:
        """To be called often. When the work's turn is over, it waits for the GUI thread to be free."""
        if self._ends_at is None:
            self._ends_at = time.thread_time() + _TURN_SECONDS
        elif time.thread_time() >= self._ends_at and not self._session.is_closed:
            is_free = threading.Event()
            self._session.post(is_free.set)
            is_free.wait(_PATIENCE_SECONDS)
            self._ends_at = time.thread_time() + _TURN_SECONDS
