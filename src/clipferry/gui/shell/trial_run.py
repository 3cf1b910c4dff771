"""What an update asks of a new version before trusting it: open the data, and draw every screen, unseen."""

from contextlib import closing
from importlib import import_module

from PySide6.QtCore import QCoreApplication, Qt

from clipferry.data_dir import DataDir
from clipferry.gui.shell.exception_hook import ExceptionHook
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel

_LOADED_LATER = ("clipferry.youtube.platform", "clipferry.features.updates.feed")
"""A version that could not upload, or be updated in its turn, has not started."""


def run_trial(home: DataDir) -> int:
    for module in _LOADED_LATER:
        import_module(module)
    faults: list[bool] = []
    hook = ExceptionHook()
    hook.happened.connect(lambda: faults.append(True))
    with hook.caught(), closing(ShellViewModel(home, working=False)) as shell:
        shell.crashed.connect(hook.report)
        window = MainWindow(shell, lambda _link: None)
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        window.show()
        for screen in shell.screens:
            shell.show(screen)
            window.grab()
            QCoreApplication.processEvents()
        window.close()
    return 1 if faults else 0
