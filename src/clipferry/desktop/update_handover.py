"""The installed program gives way to a newer version that an update left in the data folder."""

import json
import os
import sys
from pathlib import Path
from subprocess import Popen

from clipferry import __version__
from clipferry.bundle import bundled
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import AFTER, INSTALLED
from clipferry.features.updates.model import is_newer


def hand_over(arguments: list[str]) -> None:
    """Returns only if this program is to go on: there is no newer one, or it cannot be run."""
    if not (program := _newer_program(_home_in(arguments))):
        return
    command = [str(program), *arguments]
    env = {INSTALLED: sys.executable, **os.environ}
    try:
        if sys.platform != "win32":
            os.execve(program, command, env)
        # A watchdog's pipe does not reach the new process, which therefore starts its own.
        if env.get(AFTER) == "crash":
            del env[AFTER]
        newer = Popen(command, env=env)
    except OSError:
        return
    sys.exit(0 if program.stem.endswith("-window") else _wait_for(newer))


def _newer_program(home: DataDir) -> Path | None:
    try:
        current = json.loads((home.versions / "current.json").read_bytes())
        # A damaged pointer must not lead back here for ever.
        program = home.versions.joinpath(current["folder"], Path(sys.executable).name)
        is_wanted = is_newer(current["version"], than=__version__) and not program.samefile(sys.executable)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    return program if is_wanted and (bundled("resources") / "update").is_dir() else None


def _home_in(arguments: list[str]) -> DataDir:
    words = [word for argument in arguments for word in _split(argument)]
    if "--data-folder" in words[:-1]:
        return DataDir(Path(words[words.index("--data-folder") + 1]).absolute())
    return DataDir.find()


def _split(argument: str) -> list[str]:
    return argument.split("=", 1) if argument.startswith("--") else [argument]


def _wait_for(newer: Popen[bytes]) -> int:
    while True:
        try:
            return newer.wait()
        except KeyboardInterrupt:
            # The console tells the newer program too, which ends in its own time.
            continue
