from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import Button, card, column, progress_bar, row
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.updates.updates_viewmodel import UpdatesViewModel


class UpdatesView(ScreenView[UpdatesViewModel]):
    def __init__(self, look: Look, model: UpdatesViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        version = Text(model.version, "heading")
        self._check = Button(look, _("Check now"), model.check, "refresh")
        self._notes = Notes(look)
        self._bar = progress_bar(_("Updates"), 100)
        self._heading, self._whats_new = Text(_("What is new"), "strong"), Text()
        top = row(version, self._check, grow=version)
        self.setLayout(column(card(top, self._notes, self._bar, self._heading, self._whats_new)))
        self._refresh()

    def _refresh(self) -> None:
        model = self._model
        self._check.setVisible(model.is_possible)
        self._check.setEnabled(model.can_check)
        self._notes.show_notes(model.notes)
        self._bar.setVisible(model.percent is not None)
        self._bar.setValue(model.percent or 0)
        self._heading.setVisible(bool(model.whats_new))
        self._whats_new.say(model.whats_new)


def ask_consent(parent: QWidget, look: Look, model: UpdatesViewModel) -> Dialog:
    """Closing it is a no."""
    _ = look.words
    dialog = Dialog(parent, _("May Clipferry look for new versions?"))
    dialog.finished.connect(lambda answer: model.consent(bool(answer)))
    text = _("It sends nothing about you, and installs nothing until you say so.")
    buttons = [
        Button(look, _("No, thanks"), dialog.reject),
        Button(look, _("Check once a day"), dialog.accept, role="main"),
    ]
    dialog.present([Text(text), Text(_("You can change this in Settings, under Updates."), "muted")], buttons)
    return dialog
