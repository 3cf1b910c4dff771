"""How soon Clipferry is there, and what it costs while it has nothing to do. Each is a real process."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from benchmarks import crowd
from benchmarks.bench import CLIPFERRY, Report, signed_in_world
from clipferry.data_dir import DataDir
from clipferry.domain.clock import system_clock
from clipferry.domain.queue.quota import Bucket
from clipferry.store.files.settings_defaults import settings_file
from clipferry.store.sqlite.database import SqliteDatabase
from tests.support.world import World

_PAINTING = (sys.executable, "-m", "benchmarks.performance.first_paint")
_WINDOW = (*_PAINTING, "clipferry")
_PEER = (*_PAINTING, "benchmarks.performance.empty_window")
_OPENING = """
import time
from clipferry.app.application import Application
from clipferry.data_dir import DataDir as Home
began = time.perf_counter()
with Application(Home.find()):
    print(time.perf_counter() - began)
"""
_LANGUAGES = {"en": "English", "th": "Thai"}
_SETTLE_SECONDS, _IDLE_SECONDS = 15, 30


def start_up(report: Report, rounds: int) -> None:
    with signed_in_world() as world, _display():
        homes = {language: _home(world, language, language) for language in _LANGUAGES}
        crowded = _home(world, "crowded", "th", tasks=100_000)
        timers: dict[str, Callable[[], float]] = {"peer": partial(_until_painted, _PEER, crowded)}
        for name, home in (homes | {"crowded": crowded}).items():
            timers[f"paint {name}"] = partial(_until_painted, _WINDOW, home)
        for name, home in homes.items():
            timers[f"--help {name}"] = partial(_until_ended, "--help", home)
            timers[f"tasks {name}"] = partial(_until_ended, "tasks", home)
        timers |= {"open th": partial(_opening, homes["th"]), "open crowded": partial(_opening, crowded)}
        # They take turns, so that a busy moment costs all alike. The first round compiles the bytecode.
        taken = [{name: timer() for name, timer in timers.items()} for _ in range(rounds + 1)][1:]
    seconds = {name: median(each[name] for each in taken) for name in timers}
    for language, name in _LANGUAGES.items():
        painted = seconds[f"paint {language}"]
        report.at_most(f"start to first paint, {name}, to an empty window", painted, seconds["peer"], 1.7)
        report.under(f"start to first paint, {name}", painted, 3, "s")
        for command, ratio in (("--help", 0.3), ("tasks", 1)):
            ours = seconds[f"{command} {language}"]
            report.at_most(f"clipferry {command}, {name}, to an empty window", ours, seconds["peer"], ratio)
    for name, key in (("first paint", "paint"), ("opening the data", "open")):
        report.at_most(f"{name}, 100,000 tasks to none", seconds[f"{key} crowded"], seconds[f"{key} th"], 1.2)


def idle(report: Report, _rounds: int) -> None:
    """All four rest side by side, each in a data folder of its own."""
    with signed_in_world() as world, _display(), ExitStack() as running:
        resting: dict[str, tuple[psutil.Popen, DataDir]] = {}
        for face, command in (("window", _WINDOW), ("run --wait", (CLIPFERRY, "run", "--wait"))):
            for state, tasks in (("idle", 0), ("waiting for quota, 1,000 tasks", 1000)):
                home = _home(world, str(len(resting)), "th", tasks)
                process = running.enter_context(_started(command, home))
                if command is _WINDOW:
                    _await_paint(process)
                resting[f"{face}, {state}"] = process, home
        time.sleep(_SETTLE_SECONDS)
        before = {name: _spent(*each) for name, each in resting.items()}
        time.sleep(_IDLE_SECONDS)
        for name, (process, home) in resting.items():
            if process.poll() is not None:
                raise RuntimeError(f"{name}: it ended with status {process.returncode}")
            (cpu_then, written_then, files_then), (cpu, written, files) = before[name], _spent(process, home)
            report.under(f"{name}: CPU", 100 * (cpu - cpu_then) / _IDLE_SECONDS, 0.5, "% of a core")
            writes = written - written_then, len(files ^ files_then)
            figure = "{} bytes, {} changes to files".format(*writes)
            report.judge(f"{name}: writes", figure, "none", not any(writes))


def _home(world: World, name: str, language: str, tasks: int = 0) -> DataDir:
    """A signed-in data folder. Where it has tasks, today's quota is used up, and they wait for tomorrow's."""
    world.close_app()
    home = DataDir(shutil.copytree(world.home.base, world.folder / name))
    settings = settings_file(home)
    settings.change({"language": language})
    if tasks:
        shutil.copyfile(crowd.crowded_database(tasks), home.database)
        # Or it would count as an older database put back, and be paused.
        home.database.with_suffix(".commits").unlink()
        with closing(SqliteDatabase(home.database, system_clock)) as database:
            database.spend(Bucket.UPLOADS, settings.current().quota.uploads_per_day)
    return home


@contextmanager
def _display() -> Iterator[None]:
    """The desktop's, or else Xvfb."""
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        yield
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            del os.environ["DISPLAY"]
            server.terminate()


def _environment(home: DataDir) -> dict[str, str]:
    """With compiled bytecode, as an installed product has it, and a window that is really drawn."""
    unwanted = ("PYTHONDONTWRITEBYTECODE", "QT_QPA_PLATFORM")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return kept | {"CLIPFERRY_HOME": str(home.base)}


@contextmanager
def _started(command: tuple[str, ...], home: DataDir) -> Iterator[psutil.Popen]:
    with psutil.Popen(command, env=_environment(home), stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def _await_paint(process: psutil.Popen) -> None:
    if process.stdout.readline().strip() != b"painted":
        raise RuntimeError("no window was painted")


def _until_painted(command: tuple[str, ...], home: DataDir) -> float:
    began = time.perf_counter()
    with _started(command, home) as process:
        _await_paint(process)
        return time.perf_counter() - began


def _until_ended(argument: str, home: DataDir) -> float:
    began = time.perf_counter()
    subprocess.run([CLIPFERRY, argument], env=_environment(home), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def _opening(home: DataDir) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _OPENING], env=_environment(home)))


def _spent(process: psutil.Popen, home: DataDir) -> tuple[float, int, set[tuple[Path, int, int]]]:
    """CPU seconds, bytes written where the system counts them (macOS does not), and each file's state."""
    times = process.cpu_times()
    written = process.io_counters().write_bytes if hasattr(psutil.Process, "io_counters") else 0
    files = {(file, file.stat().st_mtime_ns, file.stat().st_size) for file in home.base.rglob("*")}
    return times.user + times.system, written, files
