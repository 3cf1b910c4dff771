"""The life of the one window that a data folder has, from opening to quitting."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from clipferry.app.branding import branding_for
from clipferry.app.home import Home
from clipferry.app.language import system_language
from clipferry.app.launching import AFTER, Opening
from clipferry.app.preferences import settings_file, words_for
from clipferry.domain.problems import Problem, Refusal, updates
from clipferry.domain.settings import Settings
from clipferry.gui import theme
from clipferry.gui.shell.doorbell import Doorbell
from clipferry.gui.shell.habits import Habits
from clipferry.gui.shell.mishaps import Mishaps
from clipferry.gui.shell.program import Program
from clipferry.gui.shell.tray import Tray
from clipferry.gui.shell.view import MainWindow
from clipferry.gui.shell.viewmodel import ShellViewModel
from clipferry.gui.smooth import smoothly
from clipferry.gui.widgets.basics import Button
from clipferry.gui.widgets.dialogs import Dialog
from clipferry.gui.widgets.text import Text
from clipferry.lazy import lazy_imports

with lazy_imports():
    from clipferry.gui.shell.renewal import Renewal

_PAINT_PATIENCE_MS = 1000


def live(home: Home, opening: Opening, doorbell: Doorbell) -> int:
    after = os.environ.pop(AFTER, "")
    try:
        if after == "crashes":
            raise Refusal(updates.KEEPS_CRASHING())
        shell = ShellViewModel(home, demo=opening.demo, working=False, held=True)
    except Refusal as refusal:
        doorbell.close()
        _explain(refusal.problem, home).exec()
        return 1
    with ExitStack() as at_end, closing(doorbell), closing(shell):
        return _show(shell, opening, doorbell, after, at_end)


def _show(shell: ShellViewModel, opening: Opening, doorbell: Doorbell, after: str, at_end: ExitStack) -> int:
    if not opening.demo:
        shell.welcome.open_on_first_run()
    window = MainWindow(shell, QDesktopServices.openUrl)
    habits, mishaps = Habits(shell, window, Tray(window)), Mishaps()
    habits.finished.connect(QApplication.exit)
    if isinstance(program := QApplication.instance(), Program):
        program.told_to_quit.connect(habits.leave)
        program.aboutToQuit.connect(habits.leave)
    doorbell.rung.connect(habits.take_over)
    shell.crashed.connect(mishaps.report)
    mishaps.happened.connect(habits.apologise)
    soon = _once_painted(window, shell.work, lambda: Renewal(shell, window, habits, after, at_end))
    habits.finished.connect(soon.stop)
    with mishaps.caught(), smoothly():
        habits.open(opening)
        return QApplication.exec()


def _once_painted(window: MainWindow, *calls: Callable[[], object]) -> QTimer:
    """Work on other threads would hold up the first paint. A window that starts in the tray has none."""
    soon = QTimer(window, singleShot=True, interval=_PAINT_PATIENCE_MS)
    for call in calls:
        soon.timeout.connect(call)
    window.painted.connect(lambda: soon.start(0) if soon.isActive() else None)
    soon.start()
    return soon


def _explain(problem: Problem, home: Home) -> Dialog:
    try:
        settings = settings_file(home).current()
    except Refusal:
        settings = Settings().changed("language", system_language())
    _ = words_for(settings, branding_for(home)[0])
    look = theme.Look(_, theme.colours_for(settings.theme, _.brand))
    dialog = Dialog(None, _("Clipferry cannot start yet"))
    theme.dress(dialog, look.colours)
    # It was made before the application had its font, and the system's may have no Thai.
    dialog.setFont(theme.font())
    close = Button(look, _("Close"), dialog.accept, role="main")
    dialog.present([Text(_.cause(problem), "strong"), Text(_.mend(problem))], [close])
    return dialog
