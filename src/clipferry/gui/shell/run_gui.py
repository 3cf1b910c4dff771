"""The life of the one window that a data folder has, from opening to quitting."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import AFTER, LaunchRequest
from clipferry.domain.problems import Problem, Refusal
from clipferry.domain.settings import Settings
from clipferry.features.updates.problems import KEEPS_CRASHING
from clipferry.gui.common import theme
from clipferry.gui.common.smooth import smoothly
from clipferry.gui.common.widgets.basics import Button
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.shell.exception_hook import ExceptionHook
from clipferry.gui.shell.qt_application import QtApplication
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from clipferry.gui.shell.single_instance import SingleInstance
from clipferry.gui.shell.tray_view import Tray
from clipferry.gui.shell.window_lifecycle import WindowLifecycle
from clipferry.i18n.language import system_language
from clipferry.i18n.translator import translator_for
from clipferry.lazy import lazy_imports
from clipferry.store.files.branding import branding_for
from clipferry.store.files.settings_defaults import settings_file

with lazy_imports():
    from clipferry.gui.shell.restart import Restarter

_PAINT_PATIENCE_MS = 1000


def run_gui(home: DataDir, opening: LaunchRequest, doorbell: SingleInstance) -> int:
    after = os.environ.pop(AFTER, "")
    try:
        if after == "crashes":
            raise Refusal(KEEPS_CRASHING())
        shell = ShellViewModel(home, demo=opening.demo, working=False, held=True)
    except Refusal as refusal:
        doorbell.close()
        _explain(refusal.problem, home).exec()
        return 1
    with ExitStack() as at_end, closing(doorbell), closing(shell):
        return _show(shell, opening, doorbell, after, at_end)


def _show(
    shell: ShellViewModel, opening: LaunchRequest, doorbell: SingleInstance, after: str, at_end: ExitStack
) -> int:
    if not opening.demo:
        shell.welcome.open_on_first_run()
    window = MainWindow(shell, QDesktopServices.openUrl)
    habits, mishaps = WindowLifecycle(shell, window, Tray(window)), ExceptionHook()
    habits.finished.connect(QApplication.exit)
    if isinstance(program := QApplication.instance(), QtApplication):
        program.told_to_quit.connect(habits.leave)
        program.aboutToQuit.connect(habits.leave)
    doorbell.rung.connect(habits.take_over)
    shell.crashed.connect(mishaps.report)
    mishaps.happened.connect(habits.apologise)
    soon = _once_painted(window, shell.work, lambda: Restarter(shell, window, habits, after, at_end))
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


def _explain(problem: Problem, home: DataDir) -> Dialog:
    try:
        settings = settings_file(home).current()
    except Refusal:
        settings = Settings().changed("language", system_language())
    _ = translator_for(settings, branding_for(home)[0])
    look = theme.Look(_, theme.colours_for(settings.theme, _.brand))
    dialog = Dialog(None, _("Clipferry cannot start yet"))
    theme.apply_theme(dialog, look.colours)
    # It was made before the application had its font, and the system's may have no Thai.
    dialog.setFont(theme.font())
    close = Button(look, _("Close"), dialog.accept, role="main")
    dialog.present([Text(_.cause(problem), "strong"), Text(_.mend(problem))], [close])
    return dialog
