from PySide6.QtWidgets import QFrame

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import Button, column, progress_bar, row
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.checkup_viewmodel import CheckupViewModel


class CheckupPanel(QFrame):
    """A closable one takes no room while it has nothing to say."""

    def __init__(self, look: Look, model: CheckupViewModel, *, closable: bool) -> None:
        super().__init__()
        _ = look.words
        self._model, self._closable = model, closable
        self._verdict, self._notes = Text(role="heading"), Notes(look)
        self._busy = progress_bar(_("Checking with YouTube…"), 0)
        self._buttons = [Button(look, _("Check again"), model.run, "refresh")]
        if closable:
            self._buttons.append(Button(look, _("Close"), model.dismiss))
        self.setObjectName("card")
        head = row(self._verdict, *self._buttons, grow=self._verdict)
        self.setLayout(column(head, self._busy, self._notes, margin=PAD))
        model.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        model = self._model
        self._verdict.setText(model.verdict)
        self._notes.show_notes(model.notes)
        self._busy.setVisible(model.is_running)
        for button in self._buttons:
            button.setEnabled(not model.is_running)
        is_idle = self._closable and not model.verdict
        # Showing it before it has a parent would make it a window.
        if is_idle or self.parentWidget():
            self.setHidden(is_idle)
