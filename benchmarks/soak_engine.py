"""The process that the soak kills. It works the queue until its input ends."""

import sys
from pathlib import Path

from benchmarks.shared_clock import SharedClock
from clipferry.app.application import Application
from clipferry.app.logging.setup import start_logs
from clipferry.data_dir import DataDir
from clipferry.desktop.runtime_tuning import limit_malloc_arenas


def main(folder: Path) -> None:
    limit_malloc_arenas()
    home = DataDir(folder / "home")
    start_logs(home, "info")
    with Application(home, SharedClock(folder)) as app:
        app.work()
        # Each line says that the clock was put forward.
        for _ in sys.stdin:
            app.bus.wake()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
