"""The dialog that lifts Google's limit of 7 days: two pages to put online, then two pages at Google."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QLineEdit, QVBoxLayout, QWidget

from clipferry.gui.common.display_values import Note
from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, row, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog, pick
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.cloud_step_view import cloud_step_card
from clipferry.gui.screens.channels.cloud_steps import APP_NAME, PUBLISHING_STEPS, CloudStep
from clipferry.gui.screens.channels.publish_app_viewmodel import PublishAppViewModel


class PublishAppDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: PublishAppViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Lift the 7-day limit"), 1000)
        self._look, self._model = look, model
        self._name, self._email, self._notes = QLineEdit(APP_NAME), QLineEdit(), Notes(look)
        about = _(
            "This is optional. Google lifts the limit once your app is published, "
            "and for that it wants a home page and a privacy policy on the web."
        )
        cards = [self._pages_card(), *map(self._cloud_card, PUBLISHING_STEPS)]
        body = scrolling(column(Text(about, "muted"), *cards, STRETCH, gap=10))
        done = Button(look, _("It is published: sign in again"), self.accept, "login", "main")
        model.setParent(self)
        model.told.connect(self._tell)
        self.accepted.connect(model.finish)
        self.present([body], [Button(look, _("Close"), self.reject), done], 660)

    def _pages_card(self) -> QFrame:
        look, _ = self._look, self._look.words
        choose = partial(pick, self, _("Save the two pages…"), self._write)
        save = Button(look, _("Save the two pages…"), choose, "content-save-outline")
        fields = row(
            _labelled(_("Your app's name, as at Google"), self._name),
            _labelled(_("A contact email, which the pages show"), self._email),
            gap=PAD,
        )
        hosting = _(
            "Put both files on a website of your own, or with a free web host. Google does not accept "
            "every free host: if it refuses yours, go on renewing each week."
        )
        heading = Text(_("Clipferry writes the two pages for you."), "heading")
        return card(heading, fields, row(save, STRETCH), self._notes, Text(hosting), gap=10)

    def _cloud_card(self, step: CloudStep) -> QFrame:
        look, _ = self._look, self._look.words
        visit = Button(look, _("Open this page"), partial(self._model.open_link, step.page), "open-in-new")
        return cloud_step_card(look, step, visit)

    def _write(self, folders: list[Path]) -> None:
        self._model.write_pages(folders[0], self._name.text(), self._email.text())

    def _tell(self, note: Note) -> None:
        self._notes.show_notes([note])


def _labelled(name: str, field: QLineEdit) -> QVBoxLayout:
    field.setAccessibleName(name)
    return column(Text(name, "small", wraps=False), field, gap=1)
