"""Reads folders off the GUI thread."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.problems import Problem
from clipferry.gui.common.session import Session
from clipferry.gui.screens.upload.scanning import config_changes

Found = list[config_changes.ScannedFolder]

_SCREENFUL = 20
_REPORT_EVERY_S = 0.15


class FolderScanner:
    def __init__(
        self,
        session: Session,
        started: Callable[[], object],
        counted: Callable[[], object],
        glimpsed: Callable[[list[ProductFolder]], object],
        finished: Callable[[Found], object],
    ) -> None:
        """A long scan gives a glimpse of its first folders. One that fails or is cancelled finishes empty."""
        self._session = session
        self._started = started
        self._counted = counted
        self._glimpsed = glimpsed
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

        def should_stop() -> bool:
            self._session.checkpoint()
            return cancelled.is_set()

        def read() -> Found:
            found: Found = []
            fresh: list[ProductFolder] = []
            told, due = 0, time.monotonic() + _REPORT_EVERY_S
            for reading in config_changes.read(find_paths(), should_stop):
                found.append(reading)
                if isinstance(reading.found, ProductFolder):
                    fresh.append(reading.found)
                is_early = told < _SCREENFUL
                if time.monotonic() >= due or (is_early and told + _clips_in(fresh) >= _SCREENFUL):
                    self._session.post(partial(report, fresh, is_early))
                    told, fresh, due = told + _clips_in(fresh), [], time.monotonic() + _REPORT_EVERY_S
            self._session.post(partial(report, fresh, False))
            return found

        def report(folders: list[ProductFolder], is_early: bool) -> None:
            if not cancelled.is_set():
                self.clips_found += _clips_in(folders)
                if is_early and folders:
                    self._glimpsed(folders)
                self._counted()

        def finish(found: Found) -> None:
            self._running.discard(cancelled)
            self._finished([] if cancelled.is_set() else found)

        def fail(problem: Problem) -> None:
            finish([])
            self._session.tell(problem)

        self._session.compute(read, finish, fail)
        self._started()

    def cancel(self) -> None:
        for cancelled in self._running:
            cancelled.set()
        self._running.clear()


def _clips_in(folders: list[ProductFolder]) -> int:
    return sum(clip.picked for folder in folders for clip in folder.clips)
