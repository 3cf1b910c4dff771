import mmap
import time
from datetime import UTC, datetime
from pathlib import Path


class SharedClock:
    """Runs at the real speed but can be put forward, and reads the same in every process."""

    def __init__(self, folder: Path) -> None:
        path = folder / "clock"
        if not path.exists():
            path.write_bytes(bytes(8))
        with path.open("r+b") as file:
            self._seconds_ahead = memoryview(mmap.mmap(file.fileno(), 8)).cast("d")

    def __call__(self) -> datetime:
        return datetime.fromtimestamp(time.time() + self._seconds_ahead[0], UTC)

    def skip_to(self, moment: datetime) -> None:
        self._seconds_ahead[0] = max(self._seconds_ahead[0], moment.timestamp() - time.time())
