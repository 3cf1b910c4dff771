"""macOS's Dock icon. Unlike a shortcut elsewhere, it starts no second process to hand its request over."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from clipferry.desktop.launch import LaunchRequest

_GATHER_MS = 100


class Dock(QObject):
    launched = Signal(object)
    """With the `LaunchRequest` that a second process would have made."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_active = False
        self._dropped: list[Path] = []
        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self._launch)

    def follow_state(self, state: Qt.ApplicationState) -> None:
        """Qt tells of a click by repeating "active". A start at login, or Cmd-Tab, says it only once."""
        was_active, self._is_active = self._is_active, state == Qt.ApplicationState.ApplicationActive
        if was_active and self._is_active:
            self._launch()

    def open_file(self, path: Path) -> None:
        """The folders of one drop come one by one."""
        self._dropped.append(path)
        self._gathering.start()

    def _launch(self) -> None:
        self._gathering.stop()
        dropped, self._dropped = tuple(self._dropped), []
        self.launched.emit(LaunchRequest(dropped))
