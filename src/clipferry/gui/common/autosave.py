"""Carries what is not yet started or saved over a crash or a restart."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from loguru import logger
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from clipferry.domain.problems import Refusal
from clipferry.domain.unsaved_work import Unsaved, UnsavedImport
from clipferry.store.files.unsaved_file import UnsavedFile


class Autosave(QObject):
    """Its timer runs only from a change to the next save, so an idle window does nothing."""

    saved = Signal()
    failed = Signal()

    def __init__(self, folder: Path, seconds: Callable[[], float], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._file = UnsavedFile(folder)
        self._seconds = seconds
        self._read_import: Callable[[], UnsavedImport | None] | None = None
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._is_closed = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.save)
        self.failed.connect(self._save_later, Qt.ConnectionType.QueuedConnection)
        self.unsaved = self._file.read()
        self.recovered = self.unsaved
        """What the last run left."""
        self.unreadable = self._file.set_aside

    def keep(self, **parts: object) -> None:
        """Takes new values for fields of `Unsaved`."""
        self.unsaved = self.unsaved.model_copy(update=parts)
        self._save_later()

    def keep_import(self, read: Callable[[], UnsavedImport | None]) -> None:
        """An import may be large, so it is read once for each save, not for each keystroke."""
        self._read_import = read
        self._save_later()

    def save(self) -> None:
        if read := self._read_import:
            self._read_import = None
            self.keep(upload=read())
        self._timer.stop()
        if not self._is_closed:
            self._writer.submit(self._write, self.unsaved)

    def close(self) -> None:
        self.save()
        self._is_closed = True
        self._writer.shutdown()

    def _save_later(self) -> None:
        wait_ms = round(self._seconds() * 1000)
        if not self._is_closed and not (self._timer.isActive() and self._timer.interval() == wait_ms):
            self._timer.start(wait_ms)

    def _write(self, unsaved: Unsaved) -> None:
        try:
            self._file.write(unsaved)
        except (Refusal, OSError, ValueError) as error:
            logger.warning("autosave.failed", error=type(error).__name__)
            self.failed.emit()
        else:
            self.saved.emit()
