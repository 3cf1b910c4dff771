"""What each benchmark starts from, and how it ends."""

import os
import shutil
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from clipferry.app.logging.setup import silence_logs
from clipferry.domain.clock import Clock, system_clock
from tests.support.world import QUICK, World

CLIPFERRY = shutil.which("clipferry", path=sysconfig.get_path("scripts"))
# Benchmarks kill windows, which must stay dead.
os.environ.setdefault("CLIPFERRY_NO_RESTART", "1")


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
        print(f"     {name:<52}{figure}", flush=True)

    def judge(self, name: str, figure: object, target: str, is_met: bool) -> None:
        self._misses += not is_met
        print(f"{'ok' if is_met else 'MISS':<5}{name:<52}{figure}  (target: {target})", flush=True)

    def under(self, name: str, figure: float, limit: float, unit: str) -> None:
        self.judge(name, f"{figure:.3g} {unit}", f"under {limit:g} {unit}", figure < limit)

    def at_most(self, name: str, ours: float, theirs: float, ratio: float) -> None:
        figure = f"{ours / theirs:.2f} × ({ours:.3g} s to {theirs:.3g} s)"
        self.judge(name, figure, f"at most {ratio:g} ×", ours <= theirs * ratio)

    def faster(self, name: str, ours: float, theirs: float, ratio: float) -> None:
        figure = f"{theirs / ours:.1f} × faster ({ours:.3g} s to {theirs:.3g} s)"
        self.judge(name, figure, f"at least {ratio:g} ×", ours * ratio <= theirs)

    @property
    def exit_code(self) -> int:
        return 1 if self._misses else 0
