"""The window's end of the watchdog's pipe."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress

from loguru import logger

from clipferry.data_dir import DataDir
from clipferry.desktop import watchdog
from clipferry.desktop.launch import AFTER, launch_command

NO_RESTART = "CLIPFERRY_NO_RESTART"


class WatchdogClient:
    def __init__(self, *, is_watched: bool) -> None:
        """A window that a watchdog started `is_watched` already. Any other starts one."""
        self._pipe: int | None = None
        try:
            if is_watched:
                self._pipe = _take_standard_input()
            elif os.environ.get(NO_RESTART, "0") in ("", "0"):
                self._pipe = _start_watchdog()
        except OSError as error:
            logger.warning("watchdog.not_started", error=type(error).__name__)

    def report(self, home: DataDir, *, hidden: bool) -> None:
        self._say(_reopening(home, hidden))

    def say_goodbye(self) -> None:
        self._say([])
        if self._pipe is not None:
            os.close(self._pipe)
            self._pipe = None

    def _say(self, command: list[str]) -> None:
        if self._pipe is not None:
            with suppress(OSError):
                os.write(self._pipe, json.dumps(command).encode() + b"\n")


def reopen_updated(home: DataDir, *, hidden: bool) -> None:
    _start(_reopening(home, hidden), subprocess.DEVNULL, os.environ | {AFTER: "update"})


def _reopening(home: DataDir, hidden: bool) -> list[str]:
    opening = ["open", "--data-folder", str(home.base), *(["--hidden"] if hidden else [])]
    return [*launch_command(), *(["--practice"] if home.practice else []), *opening]


def _start_watchdog() -> int:
    program = launch_command()
    command = [*program, watchdog.ARGUMENT] if hasattr(sys, "frozen") else [*program[:-1], watchdog.__name__]
    reading, writing = os.pipe()
    try:
        _start(command, reading, dict(os.environ))
    except OSError:
        os.close(writing)
        raise
    finally:
        os.close(reading)
    return writing


def _start(command: list[str], stdin: int, env: dict[str, str]) -> None:
    process = subprocess.Popen(command, stdin=stdin, env=env)
    threading.Thread(target=process.wait, name="reaper", daemon=True).start()


def _take_standard_input() -> int:
    """Or ffmpeg or a browser would inherit the pipe, and hold it open after a crash."""
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return pipe
