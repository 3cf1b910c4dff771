"""What a launch asks of the window, and how to launch Clipferry again."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from clipferry.data_dir import DataDir

AFTER = "CLIPFERRY_AFTER"
"""Why Clipferry started by itself: "crash", "crashes" or "update"."""
INSTALLED = "CLIPFERRY_INSTALLED"
"""The installed program, where that has handed over to a newer one."""


class LaunchRequest(NamedTuple):
    paths: tuple[Path, ...] = ()
    demo: bool = False
    hidden: bool = False
    practice: bool = False
    """Tells a window that is open already where the paths belong."""
    trial: bool = False
    """Only to see that this version starts."""


def launch_command(program: str | None = None) -> list[str]:
    """Starts this very Clipferry, or another built `program`, from any folder and with no console."""
    if getattr(sys, "frozen", False):
        program = program or sys.executable
        windowed = Path(program).with_stem("clipferry-window")
        # An AppImage runs from a mount that is gone after it ends.
        return [os.environ.get("APPIMAGE") or (str(windowed) if windowed.exists() else program)]
    python = Path(sys.executable)
    windowless = python.with_name("pythonw.exe")
    # With -P, a folder that happens to be called "clipferry" is not taken for the program.
    return [str(windowless if windowless.exists() else python), "-P", "-m", "clipferry"]


OpenWindow = Callable[[DataDir, LaunchRequest], int]
"""Runs the window, and returns its exit status."""
