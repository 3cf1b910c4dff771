from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, empty_state, row, scrolling
from clipferry.gui.common.widgets.dialogs import pick
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.team.drives_viewmodel import DrivesViewModel
from clipferry.gui.screens.team.server_form_view import ServerFormDialog, named
from clipferry.gui.screens.team.tab_view import Lines, TeamTabView
from clipferry.gui.screens.team.tab_viewmodel import Done, Failed


class DrivesPage(TeamTabView[DrivesViewModel]):
    def __init__(self, look: Look, model: DrivesViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        about = _("A shared drive has one name for the whole team, and its own place on each computer.")
        add = Button(look, _("Add a drive…"), partial(self._ask, ""), "plus", "main")
        self._lines = Lines(look)
        text = _(
            "Add the drive that holds the team's clips, so that other computers can play and upload them."
        )
        self._none = card(empty_state(look, "folder-network-outline", _("No shared drive yet"), text))
        listing = scrolling(column(self._lines, self._none, STRETCH))
        self.fill(column(row(intro := Text(about, "muted"), add, grow=intro), listing, grow=listing))
        model.folder_wanted.connect(self._ask)

    def refresh(self) -> None:
        self._lines.show_lines(self._model.lines)
        self._none.setVisible(not self._model.lines)

    def _ask(self, name: str) -> None:
        DriveDialog(self, self._look, self._model, name)


class DriveDialog(ServerFormDialog):
    def __init__(self, parent: QWidget, look: Look, model: DrivesViewModel, name: str) -> None:
        _ = look.words
        self._name, self._folder = QLineEdit(name, readOnly=bool(name)), QLineEdit()

        def place(done: Done, failed: Failed) -> None:
            model.place(self._name.text().strip(), Path(self._folder.text().strip()), done, failed)

        super().__init__(parent, look, _("Shared drive"), _("Save"), place)
        where = _("Its folder on this computer")
        find = partial(pick, self, where, lambda folders: self._folder.setText(str(folders[0])))
        browse = Button(look, _("Find the folder…"), find, "folder-outline")
        for line in (self._name, self._folder):
            line.textChanged.connect(self._check)
        hint = _("Everyone in the team must use the same name, such as NAS.")
        self.ask(named(_("Name"), self._name, hint), named(where, self._folder), row(browse, STRETCH))

    def _check(self) -> None:
        self.allow(bool(self._name.text().strip() and self._folder.text().strip()))
