from collections.abc import Callable

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from clipferry.gui.common.display_values import Note
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, Part, column, progress_bar
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.team.tab_viewmodel import Done, Failed

Attempt = Callable[[Done, Failed], object]


class ServerFormDialog(Dialog):
    """A form for the team's server. It stays open until that has answered, so a refusal loses no typing."""

    def __init__(self, parent: QWidget, look: Look, title: str, yes: str, attempt: Attempt) -> None:
        super().__init__(parent, title, 580)
        self._attempt = attempt
        self._is_whole = self._is_waiting = self._is_gone = False
        self._refusal = Notes(look)
        self._bar = progress_bar(title, 0)
        self._no = Button(look, look.words("Go back"), self.close)
        self._yes = Button(look, yes, self.submit, role="main")
        self._wait(False)

    def ask(self, *parts: Part) -> None:
        self.present([*parts, self._refusal, self._bar, STRETCH], [self._no, self._yes])

    def allow(self, is_whole: bool) -> None:
        self._is_whole = is_whole
        self._wait(self._is_waiting)

    def submit(self) -> None:
        if self._yes.isEnabled():
            self._wait(True)
            self._refusal.show_notes([])
            self._attempt(self._succeed, self._fail)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_waiting:
            event.ignore()
        else:
            super().closeEvent(event)

    def done(self, result: int) -> None:
        """Escape, or a rebuilt window, may end it before the answer comes."""
        self._is_gone, self._is_waiting = True, False
        super().done(result)

    def _wait(self, is_waiting: bool) -> None:
        self._is_waiting = is_waiting
        self._bar.setHidden(not is_waiting)
        self._no.setEnabled(not is_waiting)
        self._yes.setEnabled(self._is_whole and not is_waiting)

    def _succeed(self) -> None:
        if not self._is_gone:
            self.accept()

    def _fail(self, note: Note) -> None:
        if not self._is_gone:
            self._wait(False)
            self._refusal.show_notes([note])
            for panel in self._refusal.findChildren(QWidget):
                panel.show()
            self.grow_to_fit()


def named(name: str, control: QWidget, hint: str = "") -> QVBoxLayout:
    control.setAccessibleName(name)
    return column(Text(name, "strong"), control, *([Text(hint, "small")] if hint else []), gap=2)
