from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class QtApplication(QApplication):
    told_to_quit = Signal()
    """By the system, before it closes the windows. One that stayed open would hold up a log-out."""
    file_opened = Signal(object)
    """With the path of something that was dropped on the Dock's icon."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Quit:
            self.told_to_quit.emit()
        elif isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
        return super().event(event)
