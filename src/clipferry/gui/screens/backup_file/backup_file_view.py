from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFrame, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, progress_bar, row, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog, pick, pick_save_file
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.backup_file.backup_file_viewmodel import BackupFileViewModel


def backup_file_card(parent: QWidget, look: Look, model: BackupFileViewModel) -> QFrame:
    _ = look.words
    about = _(
        "One file holds what you have posted, your products, link numbers, templates, orders and settings. "
        "Keep it anywhere, or take it to a new computer. It holds no sign-in."
    )
    title = _("Save a backup file…")
    save = partial(pick_save_file, parent, title, model.suggested_name, model.export)
    bring_in = partial(choose_backup_file, parent, look, model)
    buttons = row(
        Button(look, title, save, "content-save-outline", "main"),
        Button(look, _("Bring in a backup file…"), bring_in, "tray-arrow-down"),
        STRETCH,
    )
    return card(Text(_("A new computer"), "heading"), Text(about, "muted"), buttons)


def choose_backup_file(parent: QWidget, look: Look, model: BackupFileViewModel) -> None:
    _, window = look.words, parent.window()

    def show(files: list[Path]) -> None:
        if model.open(files[0]):
            _ImportDialog(window, look, model)

    mode = QFileDialog.FileMode.ExistingFile
    pick(window, _("Bring in a backup file"), show, mode, f"{_('Backups')} (*.zip *.db);;* (*)")


class _ImportDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: BackupFileViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Bring in a backup file"), 700)
        self._model = model
        self._notes, self._busy = Notes(look), progress_bar(self.windowTitle(), 0)
        about = _(
            "It is added to what this computer has, and its settings are used. No clip is posted twice."
        )
        title = _("Show where the folders are…")
        browse = partial(pick, self, title, lambda found: model.look_in(found[0]))
        self._browse = Button(look, title, browse, "folder-search-outline")
        self._bring_in = Button(look, _("Bring it in"), model.bring_in, role="main")
        model.changed.connect(self._refresh)
        model.imported.connect(self.accept)
        buttons = [self._browse, Button(look, _("Cancel"), self.reject), self._bring_in]
        self.present(
            [Text(about, "muted"), scrolling(column(self._notes, STRETCH)), self._busy], buttons, 440
        )
        self._refresh()

    def _refresh(self) -> None:
        model = self._model
        self._notes.show_notes(model.notes)
        self._busy.setVisible(model.is_busy)
        self._browse.setEnabled(model.can_import)
        self._bring_in.setEnabled(model.can_import)
        if model.can_import:
            self._bring_in.setFocus()
