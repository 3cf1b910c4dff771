from typing import Generic, TypeVar

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.theme import Look

M = TypeVar("M", bound=ScreenViewModel)


class ScreenView(QWidget, Generic[M]):
    """Tells its ViewModel when it is on screen, and redraws when it is shown or the ViewModel changes."""

    def __init__(self, look: Look, model: M) -> None:
        super().__init__()
        self._look, self._model = look, model
        model.changed.connect(self._refresh_unless_hidden)

    def showEvent(self, event: QShowEvent) -> None:
        self._model.set_on_screen(True)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._model.set_on_screen(False)

    def _refresh_unless_hidden(self) -> None:
        if not (self.parent() and self.isHidden()):
            self._refresh()

    def _refresh(self) -> None:
        """Draws the ViewModel's state."""
