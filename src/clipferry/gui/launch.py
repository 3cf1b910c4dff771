"""Opens the window, and returns when it is closed."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from clipferry import __version__
from clipferry.app.home import Home
from clipferry.app.preferences import settings_file, system_language, words_for
from clipferry.domain.problems import Problem, Refusal
from clipferry.domain.settings import Settings
from clipferry.gui import theme
from clipferry.gui.shell.view import MainWindow
from clipferry.gui.shell.viewmodel import ShellViewModel
from clipferry.gui.widgets.basics import Button
from clipferry.gui.widgets.dialogs import Dialog
from clipferry.gui.widgets.text import Text


def run(home: Home, *, demo: bool = False, paths: Sequence[Path] = ()) -> int:
    qt = QApplication.instance() or QApplication(["clipferry"])
    qt.setApplicationName("Clipferry")
    qt.setApplicationVersion(__version__)
    try:
        shell = ShellViewModel(home, demo=demo)
    except Refusal as refusal:
        _explain(refusal.problem, home).exec()
        return 1
    try:
        if not demo:
            shell.welcome.open_on_first_run()
        window = MainWindow(shell, QDesktopServices.openUrl)
        window.show()
        shell.upload.add(paths)
        return qt.exec()
    finally:
        shell.close()


def _explain(problem: Problem, home: Home) -> Dialog:
    try:
        settings = settings_file(home).current()
    except Refusal:
        settings = Settings().changed("language", system_language())
    _ = words_for(settings)
    look = theme.Look(_, theme.colours_for(settings.theme))
    dialog = Dialog(None, _("Clipferry cannot start yet"))
    theme.dress(dialog, look.colours)
    close = Button(look, _("Close"), dialog.accept, role="main")
    dialog.present([Text(_.cause(problem), "strong"), Text(_.mend(problem))], [close])
    return dialog
