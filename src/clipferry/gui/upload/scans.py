"""Reads folders off the GUI thread."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from clipferry.domain.problems import Problem
from clipferry.domain.product import ProductFolder
from clipferry.gui.session import Session
from clipferry.gui.upload import stamps

Found = list[stamps.Reading]


class Scans:
    def __init__(
        self, session: Session, counted: Callable[[], object], finished: Callable[[Found], object]
    ) -> None:
        """A scan that failed or was cancelled finishes with nothing."""
        self._session = session
        self._counted = counted
        self._finished = finished
        self._running: set[threading.Event] = set()
        self.clips_found = 0

    @property
    def is_running(self) -> bool:
        return bool(self._running)

    def start(self, find_paths: Callable[[], Sequence[Path]]) -> None:
        cancelled = threading.Event()
        self.clips_found = self.clips_found if self._running else 0
        self._running.add(cancelled)

        def read() -> Found:
            found = []
            for reading in stamps.read(find_paths(), cancelled.is_set):
                found.append(reading)
                if isinstance(each := reading.found, ProductFolder):
                    self._session.post(partial(self._count, sum(clip.picked for clip in each.clips)))
            return found

        def finish(found: Found) -> None:
            self._running.discard(cancelled)
            self._finished([] if cancelled.is_set() else found)

        def fail(problem: Problem) -> None:
            finish([])
            self._session.tell(problem)

        self._session.compute(read, finish, fail)
        self._counted()

    def cancel(self) -> None:
        for cancelled in self._running:
            cancelled.set()
        self._running.clear()

    def _count(self, clips: int) -> None:
        self.clips_found += clips
        self._counted()
