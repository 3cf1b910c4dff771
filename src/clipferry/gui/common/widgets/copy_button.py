from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import Button

_CONFIRMATION_MS = 1500


class CopyButton(Button):
    """Puts text on the clipboard, and says so for a moment."""

    def __init__(self, look: Look, label: str, text: Callable[[], str]) -> None:
        super().__init__(look, label, self._copy, "content-copy")
        _ = look.words
        self._text, self._copied = text, _("Copied")
        self._timer = QTimer(self, singleShot=True, interval=_CONFIRMATION_MS)
        self._timer.timeout.connect(lambda: self.relabel(label))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text())
        self.setMinimumWidth(self.sizeHint().width())
        self.relabel(self._copied)
        self._timer.start()
