"""The process that the soak kills. It works the queue until its input ends."""

import sys
from pathlib import Path

from benchmarks.shared_clock import SharedClock
from clipferry.app.application import Application
from clipferry.app.heap import share_among_threads
from clipferry.app.home import Home
from clipferry.app.logs import start_logs


def main(folder: Path) -> None:
    share_among_threads()
    home = Home(folder / "home")
    start_logs(home, "info")
    with Application(home, SharedClock(folder)) as app:
        app.work()
        # Each line says that the clock was put forward.
        for _ in sys.stdin:
            app.bus.wake()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
