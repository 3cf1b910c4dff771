from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QApplication

from clipferry import __version__


class QtApplication(QApplication):
    told_to_quit = Signal()
    """By the system, before it closes the windows. One that stayed open would hold up a log-out."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Quit:
            self.told_to_quit.emit()
        return super().event(event)


def start_qt() -> None:
    """Makes the process's one Qt application, unless it has one."""
    if not QApplication.instance():
        QtApplication(["clipferry"])
    QApplication.setApplicationName("Clipferry")
    QApplication.setApplicationVersion(__version__)
    QApplication.setQuitOnLastWindowClosed(False)
