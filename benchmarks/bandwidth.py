"""Whether one speed limit holds for all workers, as the server sees it: python -m benchmarks.bandwidth"""

import argparse
import sys
import time

from benchmarks.bench import Report, signed_in_world
from tests.support.world import wait_until

TOLERANCE = 0.05

_BYTES_A_MEGABIT = 1_000_000 // 8
_CLIPS_A_WORKER = 2
_SETTLING_SECONDS = 1
_SPARE = 1.5


def measure(limit_mbps: float, workers: int, seconds: float) -> tuple[float, int]:
    """The megabits a second that arrive over a stretch in which clips end and begin, and the busy workers."""
    clips = workers * _CLIPS_A_WORKER
    total = limit_mbps * _BYTES_A_MEGABIT * (_SETTLING_SECONDS + seconds) * _SPARE
    with signed_in_world() as world:
        world.set({"upload.limit_mbps": limit_mbps, "workers": workers})
        world.queue(clips=clips, size=int(total / clips))
        server = world.server
        world.app.work()
        wait_until(lambda: server.bytes_received)
        time.sleep(_SETTLING_SECONDS)
        began, before = time.monotonic(), server.bytes_received
        busy = 0
        while time.monotonic() - began < seconds:
            busy = max(busy, world.app.orchestrator.status.workers_busy)
            time.sleep(0.1)
        return (server.bytes_received - before) / _BYTES_A_MEGABIT / (time.monotonic() - began), busy


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bandwidth", description=__doc__)
    parser.add_argument("--limits", type=float, nargs="+", default=[1, 10, 50], metavar="MBPS")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 3, 10])
    parser.add_argument("--seconds", type=float, default=10, help="how long each is measured")
    options = parser.parse_args()

    report = Report()
    for limit in options.limits:
        for workers in options.workers:
            speed, busy = measure(limit, workers, options.seconds)
            error = speed / limit - 1
            report.judge(
                f"{limit:g} Mbit/s, {busy} of {workers} workers busy",
                f"{speed:.3f} Mbit/s, {error:+.1%}",
                f"all busy, within {TOLERANCE:.0%}",
                abs(error) <= TOLERANCE and busy == workers,
            )
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
