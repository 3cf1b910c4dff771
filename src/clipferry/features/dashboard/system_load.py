"""How hard the computer is working."""

import time
from pathlib import Path

import psutil

from clipferry.features.dashboard.model import SystemLoad

_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.5, 30


class SystemLoadMeter:
    """`psutil.cpu_percent` remembers its last reading for each thread, and these come from a pool."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._last: tuple[float, float, float] | None = None
        self._cpu_percent: float | None = None

    def read(self) -> SystemLoad | None:
        """None where the system will not say."""
        try:
            memory, disk = psutil.virtual_memory(), psutil.disk_usage(str(self._folder))
            self._measure_cpu()
        except (OSError, psutil.Error):
            return None
        used = memory.total - memory.available
        return SystemLoad(self._cpu_percent, used, memory.total, disk.free, disk.used + disk.free)

    def _measure_cpu(self) -> None:
        times, now = psutil.cpu_times(), time.monotonic()
        busy = times.user + times.system + getattr(times, "nice", 0)
        total = busy + times.idle + getattr(times, "iowait", 0)
        then, busy_then, total_then = self._last or (now - _LONGEST_SECONDS - 1, 0, 0)
        if now - then < _SHORTEST_SECONDS:
            return
        self._last, self._cpu_percent = (now, busy, total), None
        if now - then <= _LONGEST_SECONDS and total > total_then:
            self._cpu_percent = min(100, max(0, 100 * (busy - busy_then) / (total - total_then)))
