"""What the Channels screen and the first-run guide both show."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QWidget

from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import row
from clipferry.gui.common.widgets.dialogs import pick
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.channels_viewmodel import ChannelsViewModel


def numbered(number: int, text: str, *buttons: QWidget) -> QHBoxLayout:
    digit, words = Text(str(number), "number", centred=True), Text(text)
    digit.setFixedSize(26, 26)
    return row(digit, words, *buttons, gap=12, grow=words)


def choose_client(parent: QWidget, look: Look, model: ChannelsViewModel) -> None:
    _, mode = look.words, QFileDialog.FileMode.ExistingFile
    title = _("Choose client_secret.json")
    pick(parent, title, lambda files: model.set_up_client(files[0]), mode, "JSON (*.json)")


def copy(text: str) -> None:
    QGuiApplication.clipboard().setText(text)


def signing_in_notes(look: Look, model: ChannelsViewModel) -> list[Note]:
    _, url = look.words, model.sign_in_url
    actions = (
        Action(_("Copy the link"), partial(copy, url), "content-copy", url),
        Action(_("Cancel"), model.cancel_sign_in),
    )
    detail = _("If no page opened, copy the link and paste it into your browser.")
    waiting = Note(_("Finish signing in, in your browser."), Tone.INFO, detail, actions)
    return [waiting, model.access_blocked] if url else []
