"""Has long work on another thread stand back while the window draws.

Qt takes Python's lock and gives it up hundreds of times for one frame. Beside a busy thread, each is a wait.
"""

import threading
import time

from clipferry.gui.session import Session

_TURN_SECONDS = 0.008
_PATIENCE_SECONDS = 0.05


class Turns:
    """For one piece of work, on one thread."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ends_at = time.monotonic() + _TURN_SECONDS

    def offer(self) -> None:
        """To be called often. When the work's turn is over, it waits for the GUI thread to be free."""
        if time.monotonic() >= self._ends_at and not self._session.is_closed:
            is_free = threading.Event()
            self._session.post(is_free.set)
            is_free.wait(_PATIENCE_SECONDS)
            self._ends_at = time.monotonic() + _TURN_SECONDS
