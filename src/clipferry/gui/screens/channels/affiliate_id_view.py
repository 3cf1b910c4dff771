from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from clipferry.gui.common.display_values import Note
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.channels_viewmodel import ChannelCard, ChannelsViewModel


class AffiliateDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: ChannelsViewModel, channel: ChannelCard) -> None:
        _ = look.words
        super().__init__(parent, _("Affiliate id for {channel}", channel=channel.title), 520)
        self._model, self._channel = model, channel
        self._id = QLineEdit(channel.affiliate_id)
        self._id.setAccessibleName(self.windowTitle())
        self._id.setPlaceholderText("15300000000")
        self._id.returnPressed.connect(self._save)
        self._notes = Notes(look)
        about = _(
            "Plain Shopee links in this channel's new clips will earn for this id. "
            "Leave it empty to use the one in Settings."
        )
        buttons = [Button(look, _("Cancel"), self.reject), Button(look, _("Save"), self._save, role="main")]
        self.present([Text(about, "muted"), self._id, self._notes, STRETCH], buttons, 300)
        self._id.setFocus()

    def _save(self) -> None:
        self._model.set_affiliate_id(self._channel.id, self._id.text(), self._saved, self._refused)

    def _saved(self) -> None:
        if isValid(self):
            self.accept()

    def _refused(self, note: Note) -> None:
        if isValid(self):
            self._notes.show_notes([note])
