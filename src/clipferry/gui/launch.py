"""Opens the window, and returns when Clipferry is quit."""

import builtins
from contextlib import closing

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.gui.shell.qt_application import start_qt
from clipferry.gui.shell.single_instance import SingleInstance


def run(home: DataDir, opening: LaunchRequest) -> int:
    _stop_qt_reading_imports()
    start_qt()
    if opening.trial:
        from clipferry.gui.shell.trial_run import run_trial

        return run_trial(home)
    with closing(SingleInstance()) as instance:
        if instance.hand_over(home, opening):
            return 0
        # Imported here, so that a second launch hands over without loading the window.
        from clipferry.gui.shell.run_gui import run_gui

        return run_gui(home, opening, instance)


def _stop_qt_reading_imports() -> None:
    """PySide reads the source of each module that loads, for `__feature__`, which Clipferry does not use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
