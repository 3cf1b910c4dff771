"""Opens the window, and returns when Clipferry is quit."""

from contextlib import closing

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.gui.shell.qt_application import start_qt
from clipferry.gui.shell.single_instance import SingleInstance


def run(home: DataDir, opening: LaunchRequest) -> int:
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
