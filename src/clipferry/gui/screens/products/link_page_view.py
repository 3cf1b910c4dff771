"""The tab “Page of links”: the steps on the left, and how the page stands on the right."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    Part,
    card,
    column,
    progress_bar,
    row,
    scrolling,
)
from clipferry.gui.common.widgets.copy_button import CopyButton
from clipferry.gui.common.widgets.dialogs import pick, pick_save_file
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.products.link_page_viewmodel import LinkPageViewModel

_PANE_WIDTH = 320
_LONGEST_TITLE = 80


class LinkPageTab(QWidget):
    def __init__(self, look: Look, model: LinkPageViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._title = _Line(_("The page's name"), model.rename)
        self._title.setMaxLength(_LONGEST_TITLE)
        self._address = _Line(_("The page's address"), model.keep_address)
        self._address.setPlaceholderText("https://my-shop.netlify.app")
        self._save = Button(look, _("Save the page"), model.save, "content-save-outline", "main")
        self._reveal = Button(look, _("Show the folder"), model.reveal_folder, "folder-open-outline")
        self._copy = CopyButton(look, _("Copy the address"), self._address.text)
        self._studio = Button(look, _("Open YouTube Studio"), model.open_studio, "open-in-new")
        self._folder = Text(role="small")
        self._elsewhere = Button(look, _("Save somewhere else…"), self._browse_folder, role="link")
        self._one_file = Button(
            look, _("Save as one file, with no pictures…"), self._browse_file, role="link"
        )
        host = Button(look, _("Open Netlify"), model.open_host, "open-in-new")
        online = _(
            "Sign up at Netlify, which has a free plan, and drag the folder onto its Drop page. "
            "Later, drag it onto that site's Deploys page, so that the address stays."
        )
        profile = _(
            "In YouTube Studio, open Customization, then Profile. Press “Add link”, paste the address, "
            "and press “Publish”. The channel needs advanced features."
        )
        steps = column(
            _step(
                1,
                _("Name the page, and save it"),
                row(self._title, self._save, grow=self._title),
                row(self._elsewhere, self._one_file, STRETCH, gap=PAD),
            ),
            _step(
                2, _("Put it online"), Text(online, "small"), row(host, self._reveal, STRETCH), self._folder
            ),
            _step(3, _("Paste the address that it got"), self._address),
            _step(
                4,
                _("Add it to your channel's profile"),
                Text(profile, "small"),
                row(self._copy, self._studio, STRETCH),
            ),
            STRETCH,
            gap=PAD,
            margin=PAD,
        )
        left, right = card(scrolling(steps), margin=0), card(scrolling(self._pane()), margin=0)
        right.setFixedWidth(_PANE_WIDTH)
        self.setLayout(row(left, right, gap=12, grow=left))

    def refresh(self) -> None:
        model, status = self._model, self._model.status
        self._channel.offer(channels := model.channels, model.channel_id)
        self._channel.setVisible(len(channels) > 1)
        self._notes.show_notes(model.notes)
        self._busy.setVisible(model.is_saving)
        for button in (self._save, self._elsewhere, self._one_file):
            button.setEnabled(status is not None and not model.is_saving)
        is_saved = bool(status and status.saved_at)
        self._reveal.setEnabled(is_saved)
        self._see.setVisible(is_saved)
        self._copy.setEnabled(bool(status and status.profile.address))
        self._studio.setEnabled(bool(model.channel_id))
        for line in (self._title, self._address):
            line.setEnabled(status is not None and model.may_describe)
        if status:
            self._title.setPlaceholderText(status.default_title)
            self._title.show_stored(model.channel_id, status.profile.title)
            self._address.show_stored(model.channel_id, status.profile.address)
            self._folder.say(str(status.folder) if is_saved else "")

    def _pane(self) -> QVBoxLayout:
        look, model, _ = self._look, self._model, self._look.words
        self._channel = Choice(_("Channel"), 12, model.choose_channel)
        self._notes = Notes(look, narrow=True)
        self._busy = progress_bar(_("Save the page"), 0)
        self._see = Button(look, _("See the page"), model.open_page, "cellphone")
        why = _(
            "Links under a Short cannot be clicked. Viewers open this page from your profile, "
            "and type the product's number."
        )
        parts = (self._channel, self._busy, self._notes, self._see, Text(why, "small"))
        return column(*parts, STRETCH, margin=12)

    def _browse_folder(self) -> None:
        _ = self._look.words
        pick(self, _("Page of links"), lambda found: self._model.save_in(found[0]))

    def _browse_file(self) -> None:
        _ = self._look.words
        pick_save_file(self, _("Page of links"), Path("index.html"), self._model.export_file)


class _Line(QLineEdit):
    """Hands over its text when it is left. A refresh leaves what is being typed alone."""

    def __init__(self, name: str, keep: Callable[[str], object]) -> None:
        super().__init__()
        self._stored: tuple[str, str] | None = None
        self.setAccessibleName(name)
        self.editingFinished.connect(lambda: keep(self.text()))

    def show_stored(self, channel_id: str, text: str) -> None:
        if (channel_id, text) != self._stored:
            self._stored = channel_id, text
            self.setText(text)


def _step(number: int, title: str, *parts: Part) -> QHBoxLayout:
    digit = Text(str(number), "number", centred=True)
    digit.setFixedSize(26, 26)
    body = column(Text(title, "strong"), *parts, gap=4)
    step = row(digit, body, gap=12, grow=body)
    step.setAlignment(digit, Qt.AlignmentFlag.AlignTop)
    return step
