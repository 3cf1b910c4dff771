"""The life of the one window that a data folder has, from opening to quitting."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDesktopServices

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import AFTER, LaunchRequest
from clipferry.desktop.runtime_tuning import end_loading
from clipferry.domain.problems import Problem, Refusal
from clipferry.domain.settings import Settings
from clipferry.features.updates.problems import KEEPS_CRASHING
from clipferry.gui.common import theme
from clipferry.gui.shell.dialogs_view import show_cannot_start
from clipferry.gui.shell.dock import Dock
from clipferry.gui.shell.exception_hook import ExceptionHook
from clipferry.gui.shell.qt_application import QtApplication
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from clipferry.gui.shell.single_instance import SingleInstance
from clipferry.gui.shell.tray_view import Tray
from clipferry.gui.shell.window_lifecycle import WindowLifecycle
from clipferry.i18n.language import system_language
from clipferry.i18n.translator import translator_for
from clipferry.store.files.branding import branding_for
from clipferry.store.files.settings_defaults import settings_file

_PAINT_TIMEOUT_MS = 1000


def run_gui(home: DataDir, opening: LaunchRequest, instance: SingleInstance) -> int:
    after = os.environ.pop(AFTER, "")
    try:
        if after == "crashes":
            raise Refusal(KEEPS_CRASHING())
        shell = ShellViewModel(home, demo=opening.demo, working=False, held=True)
    except Refusal as refusal:
        instance.close()
        _explain(refusal.problem, home)
        return 1
    with ExitStack() as at_end, closing(instance), closing(shell):
        return _show(shell, opening, instance, after, at_end)


def _show(
    shell: ShellViewModel, opening: LaunchRequest, instance: SingleInstance, after: str, at_end: ExitStack
) -> int:
    if not opening.demo:
        shell.welcome.open_on_first_run()
    window = MainWindow(shell, QDesktopServices.openUrl)
    lifecycle, hook = WindowLifecycle(shell, window, Tray(window)), ExceptionHook()
    lifecycle.finished.connect(QtApplication.exit)
    if isinstance(program := QtApplication.instance(), QtApplication):
        program.told_to_quit.connect(lifecycle.leave)
        program.aboutToQuit.connect(lifecycle.leave)
        dock = Dock(window)
        program.applicationStateChanged.connect(dock.follow_state)
        program.file_opened.connect(dock.open_file)
        dock.launched.connect(lifecycle.take_over)
    instance.rung.connect(lifecycle.take_over)
    shell.crashed.connect(hook.report)
    hook.happened.connect(lifecycle.report_crash)

    def start_restarter(restarter: Any) -> None:
        if not window.findChild(restarter):
            restarter(shell, window, lifecycle, after, at_end)

    def load_restarter() -> None:
        # Off the GUI thread and after the first paint, since it brings the whole updater.
        shell.session.compute(partial(resolve_name, "clipferry.gui.shell.restart:Restarter"), start_restarter)

    # A session that is left drops what it was computing.
    shell.moved.connect(load_restarter)
    soon = _once_painted(window, shell.work, load_restarter, partial(_preload_screens, shell))
    lifecycle.finished.connect(soon.stop)
    end_loading(has_window=True)
    with hook.caught():
        lifecycle.open(opening)
        return QtApplication.exec()


def _preload_screens(shell: ShellViewModel) -> None:
    """Off the GUI thread, since importing is up to half of a screen's first opening."""
    screens, checkpoint = shell.screens, shell.session.checkpoint

    def preload() -> None:
        for screen in screens:
            checkpoint()
            screen.preload()

    shell.session.compute(preload)


def _once_painted(window: MainWindow, *calls: Callable[[], object]) -> QTimer:
    """Work on other threads would hold up the first paint. A window that starts in the tray has none."""
    soon = QTimer(window, singleShot=True, interval=_PAINT_TIMEOUT_MS)
    for call in calls:
        soon.timeout.connect(call)
    window.painted.connect(lambda: soon.start(0) if soon.isActive() else None)
    soon.start()
    return soon


def _explain(problem: Problem, home: DataDir) -> None:
    try:
        settings = settings_file(home).current()
    except Refusal:
        settings = Settings().changed("language", system_language())
    _ = translator_for(settings, branding_for(home)[0])
    look = theme.Look(_, theme.colours_for(settings.theme, _.brand))
    show_cannot_start(look, _.cause(problem), _.fix(problem))
