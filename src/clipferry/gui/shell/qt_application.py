from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QApplication


class QtApplication(QApplication):
    told_to_quit = Signal()
    """By the system, before it closes the windows. One that stayed open would hold up a log-out."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Quit:
            self.told_to_quit.emit()
        return super().event(event)
