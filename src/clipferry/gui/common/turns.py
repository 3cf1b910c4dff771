"""Has long work on another thread stand back while the window draws.

Qt takes Python's lock and gives it up hundreds of times for one frame. Beside a busy thread, each is a wait.
"""

import threading
import time
from concurrent.futures import CancelledError

from clipferry.gui.common.session import Session

_TURN_SECONDS = 0.006
_PATIENCE_SECONDS = 0.05


class Turns:
    """For one piece of work, on one thread."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ends_at = self._look_at = 0.0

    def offer(self) -> None:
        """To be called often. When the work's turn is over, it waits for the GUI thread to be free.

        Once the session is closed it ends the work, which would hold up quitting.
        """
        if time.perf_counter() < self._look_at:
            return
        if self._session.is_closed:
            raise CancelledError
        # In its own CPU time, so that a busy computer or a slow disk does not shorten a turn.
        if (left := self._ends_at - time.thread_time()) <= 0:
            self._let_the_window_draw()
            self._ends_at, left = time.thread_time() + _TURN_SECONDS, _TURN_SECONDS
        self._look_at = time.perf_counter() + left

    def _let_the_window_draw(self) -> None:
        is_free = threading.Event()
        self._session.post(is_free.set)
        is_free.wait(_PATIENCE_SECONDS)
