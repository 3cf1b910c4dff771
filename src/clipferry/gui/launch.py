"""Opens the window, and returns when Clipferry is quit."""

from contextlib import closing

from PySide6.QtWidgets import QApplication

from clipferry import __version__
from clipferry.app.home import Home
from clipferry.app.launching import Opening
from clipferry.gui.shell.doorbell import Doorbell
from clipferry.gui.shell.program import Program


def run(home: Home, opening: Opening) -> int:
    if not QApplication.instance():
        Program(["clipferry"])
    QApplication.setApplicationName("Clipferry")
    QApplication.setApplicationVersion(__version__)
    QApplication.setQuitOnLastWindowClosed(False)
    with closing(Doorbell()) as doorbell:
        if doorbell.hand_over(home, opening):
            return 0
        # Imported only now, so that a launch which hands over loads no screens.
        from clipferry.gui.shell.life import live

        return live(home, opening, doorbell)
