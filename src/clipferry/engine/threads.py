import threading
import time
from collections.abc import Callable


class Threads:
    """Runs each piece of work on a thread of its own. Tests replace it with one that runs it at once.

    They are daemons, since nothing is lost when one is cut off, and a stalled one must not hold up an exit.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._started: list[threading.Thread] = []
        self._awaited: set[threading.Event] = set()

    def spawn(self, work: Callable[[], None]) -> None:
        thread = threading.Thread(target=work, daemon=True)
        with self._lock:
            self._started = [other for other in self._started if other.is_alive()] + [thread]
            thread.start()

    def spawn_awaited(self, work: Callable[[], None]) -> None:
        """For work that `join` lets finish, however long it takes."""
        self._awaited.add(ended := threading.Event())

        def run() -> None:
            try:
                work()
            finally:
                self._awaited.discard(ended)
                ended.set()

        self.spawn(run)

    def join(self, seconds: float) -> None:
        for ended in list(self._awaited):
            ended.wait()
        deadline = time.monotonic() + seconds
        for thread in list(self._started):
            thread.join(max(0, deadline - time.monotonic()))
