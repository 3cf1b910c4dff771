"""Errors that nothing expected: each is logged, and the user hears of few."""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from loguru import logger
from PySide6.QtCore import QObject, Qt, Signal

_QUIET_SECONDS = 300


class ExceptionHook(QObject):
    happened = Signal()
    """On the GUI thread; never twice for one fault, nor soon after another."""

    _caught = Signal(object)

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock = clock
        self._quiet_until = clock()
        self._told: set[object] = set()
        # Queued, since the error may come from the middle of a paint.
        self._caught.connect(self.report, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def caught(self) -> Iterator[None]:
        before = sys.excepthook, threading.excepthook
        sys.excepthook = lambda _type, error, _traceback: self._catch(error)
        threading.excepthook = lambda failure: self._catch(failure.exc_value)
        try:
            yield
        finally:
            sys.excepthook, threading.excepthook = before

    def report(self, error: BaseException) -> None:
        """For one that is in the log already."""
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        fault = (type(error), *places[-1:])
        if fault not in self._told and self._clock() >= self._quiet_until:
            self._told.add(fault)
            self._quiet_until = self._clock() + _QUIET_SECONDS
            self.happened.emit()

    def _catch(self, error: BaseException | None) -> None:
        if isinstance(error, Exception):
            logger.opt(exception=error).error("window.crashed")
            self._caught.emit(error)
