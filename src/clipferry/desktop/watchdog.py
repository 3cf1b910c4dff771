"""A small process that sleeps on a pipe from the window, and starts it again if it ends with no goodbye.

Each line is the command that would bring the window back as it is now. An empty command is the goodbye.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable

from clipferry.desktop.launch import AFTER

ARGUMENT = "--watchdog"
MOST_RESTARTS = 3
WITHIN_SECONDS = 600
PAUSE_SECONDS = 2.0
"""Time enough for a log-out that ended the window to end this process too."""

_MEANT = (0, 1, 130, -signal.SIGINT, -signal.SIGTERM)
"""How a start ends that was handed to another window, was refused in words, or was stopped."""


def watch(pipe: Iterable[bytes]) -> None:
    command = _last_command(pipe)
    crashes: list[float] = []
    while command:
        now = time.monotonic()
        crashes = [at for at in crashes if now - at < WITHIN_SECONDS] + [now]
        time.sleep(PAUSE_SECONDS)
        if len(crashes) > MOST_RESTARTS:
            subprocess.call(command, stdin=subprocess.DEVNULL, env=os.environ | {AFTER: "crashes"})
            return
        command = _run_again(command)


def _run_again(command: list[str]) -> list[str] | None:
    """The pipe goes as standard input, the one way that all systems pass one on."""
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe:
        try:
            window = subprocess.Popen(command, stdin=writing, env=os.environ | {AFTER: "crash"})
        finally:
            os.close(writing)
        said = _last_command(pipe)
    status = window.wait()
    return command if said is None and status not in _MEANT else said


def _last_command(pipe: Iterable[bytes]) -> list[str] | None:
    command = None
    for line in pipe:
        if line.endswith(b"\n"):
            command = json.loads(line)
    return command


def main() -> int:
    # Ctrl+C reaches the whole group, and ends this quietly.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with os.fdopen(0, "rb") as pipe:
            watch(pipe)
    except OSError:
        # The program was uninstalled.
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
