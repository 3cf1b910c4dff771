from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QWidget

_TITLE_BAR = 40
"""Its true height is known only once the window is shown."""


class WindowState:
    """What the window remembers between launches. A file that is lost or damaged is only forgotten."""

    def __init__(self, file: Path) -> None:
        self._stored = QSettings(str(file), QSettings.Format.IniFormat)

    def restore(self, window: QWidget) -> None:
        # Qt moves the window back onto a screen when its own is gone.
        if isinstance(geometry := self._stored.value("geometry"), QByteArray):
            window.restoreGeometry(geometry)
        elif window.height() > (room := window.screen().availableSize().height() - _TITLE_BAR):
            window.resize(window.width(), room)
            window.setWindowState(Qt.WindowState.WindowMaximized)

    def remember(self, window: QWidget) -> None:
        if window.isVisible():
            self._store("geometry", window.saveGeometry())

    def is_first_time(self, event: str) -> bool:
        """True once."""
        is_first = not self._stored.contains(event)
        self._store(event, True)
        return is_first

    def _store(self, key: str, value: object) -> None:
        self._stored.setValue(key, value)
        self._stored.sync()
