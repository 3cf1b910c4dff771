"""What a launch asks of the window, and how to launch Clipferry again."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Opening:
    paths: tuple[Path, ...] = ()
    demo: bool = False
    hidden: bool = False


def launch_command() -> list[str]:
    """Starts this very Clipferry, from any folder and with no console."""
    if getattr(sys, "frozen", False):
        windowed = Path(sys.executable).with_stem("clipferry-window")
        # An AppImage runs from a mount that is gone after it ends.
        return [os.environ.get("APPIMAGE") or (str(windowed) if windowed.exists() else sys.executable)]
    python = Path(sys.executable)
    windowless = python.with_name("pythonw.exe")
    # With -P, a folder that happens to be called "clipferry" is not taken for the program.
    return [str(windowless if windowless.exists() else python), "-P", "-m", "clipferry"]
