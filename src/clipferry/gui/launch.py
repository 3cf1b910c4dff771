"""Opens the window, and returns when Clipferry is quit."""

from contextlib import closing

from clipferry import __version__
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.gui.shell.qt_application import QtApplication
from clipferry.gui.shell.single_instance import SingleInstance


def run(home: DataDir, opening: LaunchRequest) -> int:
    if not QtApplication.instance():
        QtApplication(["clipferry"])
    QtApplication.setApplicationName("Clipferry")
    QtApplication.setApplicationVersion(__version__)
    QtApplication.setQuitOnLastWindowClosed(False)
    if opening.trial:
        from clipferry.gui.shell.trial_run import run_trial

        return run_trial(home)
    with closing(SingleInstance()) as instance:
        if instance.hand_over(home, opening):
            return 0
        # Imported here, so that a second launch hands over without loading the window.
        from clipferry.gui.shell.run_gui import run_gui

        return run_gui(home, opening, instance)
