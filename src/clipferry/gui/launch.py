"""Opens the window, and returns when Clipferry is quit."""

import builtins
from contextlib import closing

from PySide6.QtWidgets import QApplication

from clipferry import __version__
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.lazy import lazy_imports

with lazy_imports():
    from clipferry.gui.shell.qt_application import QtApplication
    from clipferry.gui.shell.run_gui import run_gui
    from clipferry.gui.shell.single_instance import SingleInstance
    from clipferry.gui.shell.trial_run import run_trial


def run(home: DataDir, opening: LaunchRequest) -> int:
    _stop_qt_reading_imports()
    if not QApplication.instance():
        QtApplication(["clipferry"])
    QApplication.setApplicationName("Clipferry")
    QApplication.setApplicationVersion(__version__)
    QApplication.setQuitOnLastWindowClosed(False)
    if opening.trial:
        return run_trial(home)
    with closing(SingleInstance()) as doorbell:
        if doorbell.hand_over(home, opening):
            return 0
        return run_gui(home, opening, doorbell)


def _stop_qt_reading_imports() -> None:
    """PySide reads the source of each module that loads, for `__feature__`, which Clipferry does not use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
