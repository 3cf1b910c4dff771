"""Opens the window, and returns when Clipferry is quit."""

import builtins
from contextlib import closing

from PySide6.QtWidgets import QApplication

from clipferry import __version__
from clipferry.app.home import Home
from clipferry.app.launching import Opening
from clipferry.lazy import lazy_imports

with lazy_imports():
    from clipferry.gui.shell.doorbell import Doorbell
    from clipferry.gui.shell.life import live
    from clipferry.gui.shell.program import Program
    from clipferry.gui.shell.trial import try_out


def run(home: Home, opening: Opening) -> int:
    _stop_qt_reading_imports()
    if not QApplication.instance():
        Program(["clipferry"])
    QApplication.setApplicationName("Clipferry")
    QApplication.setApplicationVersion(__version__)
    QApplication.setQuitOnLastWindowClosed(False)
    if opening.trial:
        return try_out(home)
    with closing(Doorbell()) as doorbell:
        if doorbell.hand_over(home, opening):
            return 0
        return live(home, opening, doorbell)


def _stop_qt_reading_imports() -> None:
    """PySide reads the source of each module that loads, for `__feature__`, which Clipferry does not use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
