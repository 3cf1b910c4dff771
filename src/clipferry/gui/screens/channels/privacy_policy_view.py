"""The privacy policy, as the guide and the Channels screen show it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, clear, column, loading, panel, row, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.channels_viewmodel import ChannelsViewModel
from clipferry.gui.screens.help.manual import ManualPage


class _Paragraphs(QWidget):
    def __init__(self, look: Look, model: ChannelsViewModel) -> None:
        super().__init__()
        self._column = column(loading(look))
        self.setLayout(self._column)
        model.policy_read.connect(self._show_page)
        model.read_policy()

    def _show_page(self, page: ManualPage) -> None:
        clear(self._column)
        for section in page.sections:
            for position, passage in enumerate(section):
                if passage.text != page.title:
                    self._column.addWidget(Text(passage.text, "" if position else "strong"))


def policy(look: Look, model: ChannelsViewModel) -> QVBoxLayout:
    text = scrolling(column(_Paragraphs(look, model), STRETCH, margin=PAD))
    text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    text.setAccessibleName(look.words("Privacy policy"))
    sheet = panel(column(text, margin=2), "card")
    links = (Button(look, link.label, link.run, link.icon, "quiet") for link in model.policy_links)
    return column(sheet, row(*links, STRETCH), grow=sheet)


def open_privacy(
    parent: QWidget, look: Look, model: ChannelsViewModel, agree: Callable[[], object] | None = None
) -> None:
    _ = look.words
    dialog = Dialog(parent, _("Privacy policy"), 820)
    buttons = [Button(look, _("Close"), dialog.reject)]
    if agree:
        dialog.accepted.connect(agree)
        buttons.append(Button(look, _("Agree and connect"), dialog.accept, role="main"))
    dialog.present([policy(look, model)], buttons, 540)
