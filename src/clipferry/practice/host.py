"""Lets several processes share one practice folder: one serves, and the others stand by."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from clipferry.practice import address

if TYPE_CHECKING:
    from clipferry.practice.server import PracticeServer

_STANDBY_SECONDS = 0.2


class PracticeHost:
    def __init__(self, folder: Path, *, bytes_per_second: float | None = None) -> None:
        """`bytes_per_second` slows each upload while this process serves, so that a demo shows progress."""
        self._folder = folder
        self._bytes_per_second = bytes_per_second
        self._lock = threading.Lock()
        self._serving = FileLock(folder / "serving.lock", thread_local=False)
        self._server: PracticeServer | None = None
        self._stopped: threading.Event | None = None

    def start(self) -> None:
        self._join()

    @property
    def url(self) -> str:
        return self._join()

    def stop(self) -> None:
        with self._lock:
            if self._stopped:
                self._stopped.set()
            if self._server:
                self._server.stop()
                self._serving.release()
            self._server = self._stopped = None

    def _join(self) -> str:
        with self._lock:
            url = self._elect()
            if self._stopped is None:
                self._stopped = threading.Event()
                threading.Thread(target=self._stand_by, args=[self._stopped], daemon=True).start()
            return url

    def _stand_by(self, stopped: threading.Event) -> None:
        while not stopped.wait(_STANDBY_SECONDS):
            with self._lock:
                if stopped.is_set() or self._server:
                    break
                self._elect()
        # Keeps this host referenced: its file lock would be released if it were collected while serving.
        stopped.wait()

    def _elect(self) -> str:
        if self._server:
            return self._server.url
        self._folder.mkdir(parents=True, exist_ok=True)
        # The winner holds this until it listens, so that nobody reads the port of a server that is gone.
        with FileLock(self._folder / "election.lock"):
            try:
                self._serving.acquire(timeout=0)
            except Timeout:
                return address.url_of(address.saved_port(self._folder))
            try:
                self._server = self._serve()
            except BaseException:
                self._serving.release()
                raise
            return self._server.url

    def _serve(self) -> "PracticeServer":
        # Imported late, because most commands never need it.
        from clipferry.practice.server import PracticeServer

        server = PracticeServer(self._folder)
        server.rules.bytes_per_second = self._bytes_per_second
        server.start()
        return server
