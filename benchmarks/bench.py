"""What each benchmark starts from, and how it ends."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from clipferry.app.logs import silence_logs
from clipferry.domain.clock import Clock, system_clock
from tests.support.world import QUICK, World


@contextmanager
def signed_in_world(clock_in: Callable[[Path], Clock] = lambda _: system_clock) -> Iterator[World]:
    """A scratch data folder and a practice server. The user's own data and keyring are out of reach."""
    silence_logs()
    os.environ |= {"PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring", "no_proxy": "127.0.0.1"}
    with (
        tempfile.TemporaryDirectory(prefix="clipferry-benchmark-") as folder,
        closing(World(Path(folder), clock_in(Path(folder)))) as world,
    ):
        os.environ["CLIPFERRY_API_URL"] = world.server.url
        world.open()
        world.set(QUICK)
        world.connect()
        yield world


class Report:
    def __init__(self) -> None:
        self._misses = 0

    def note(self, name: str, figure: object) -> None:
        print(f"     {name:<36}{figure}", flush=True)

    def judge(self, name: str, figure: object, target: str, is_met: bool) -> None:
        self._misses += not is_met
        print(f"{'ok' if is_met else 'MISS':<5}{name:<36}{figure}  (target: {target})", flush=True)

    @property
    def exit_code(self) -> int:
        return 1 if self._misses else 0
