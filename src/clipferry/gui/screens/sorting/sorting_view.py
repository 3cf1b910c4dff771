from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QStackedWidget

from clipferry.gui.common.display_values import Action
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, empty_state, panel, row
from clipferry.gui.common.widgets.dialogs import NotesDialog, pick
from clipferry.gui.common.widgets.inputs import Tabs
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.paste.paste_view import on_paste, open_paste_dialog
from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
from clipferry.gui.screens.sorting.clip_grid_view import ClipGrid
from clipferry.gui.screens.sorting.product_picker_view import ProductPicker
from clipferry.gui.screens.sorting.sorting_viewmodel import SortingViewModel
from clipferry.gui.screens.upload.upload_viewmodel import VIDEO_PATTERNS

_THAI_UNDO = QKeySequence("Ctrl+ผ")
"""What Ctrl+Z is on the Thai layout."""


class SortingView(ScreenView[SortingViewModel]):
    def __init__(self, look: Look, model: SortingViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._tabs = Tabs(look, model.tabs)
        self._tabs.chosen.connect(model.show_tab)
        self._unassign = Button(look, _("No product"), model.unassign, "close", "quiet")
        self._undo = Button(look, _("Undo"), model.undo, "undo")
        self._later = Button(look, _("Sort later"), model.finish)
        self._finish = Button(look, _("Go to review"), model.finish, "arrow-right", "main")
        more = Button.icon_only(look, _("Pick videos"), self._browse_videos, "movie-plus-outline")
        title = Text(_("Sort clips"), "title", wraps=False)
        header = row(title, self._tabs, STRETCH, self._unassign, more, self._undo, self._later, self._finish)
        self._notes = Notes(look)
        self._grid = ClipGrid(look, model.grid)
        self._none = Text(role="muted", centred=True)
        self._status = Text(role="small")
        listing = column(gap=0, margin=6)
        listing.addWidget(self._grid, 1)
        listing.addWidget(self._none, 1)
        listing.addLayout(row(self._status, margin=4))
        self._picker = ProductPicker(look, model)
        self._work = panel(row(clips := panel(listing, "card"), self._picker, gap=12, grow=clips))
        self._reading = Text(role="muted", centred=True)
        self._invitation = self._new_invitation()
        self._pages = QStackedWidget()
        for page in (self._reading, self._invitation, self._work):
            self._pages.addWidget(page)
        self.setLayout(column(header, self._notes, self._pages, grow=self._pages))

        self._grid.typed.connect(self._picker.begin_search)
        self._picker.done.connect(self._grid.setFocus)
        model.paste_wanted.connect(self._ask_products)
        on_paste(self, model.add_products)
        undo = QShortcut(QKeySequence.StandardKey.Undo, self, model.undo)
        undo.setKeys([*undo.keys(), _THAI_UNDO])
        QShortcut(QKeySequence(Qt.Key.Key_Delete), self._grid, model.unassign)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._grid.setFocus()

    def _new_invitation(self) -> QFrame:
        look, _ = self._look, self._look.words
        state = empty_state(
            look,
            "cellphone-arrow-down",
            _("Drop the clips from your phone here"),
            _("Then say which product each shows. They are copied, so the originals stay as they are."),
            Button(look, _("Choose a folder"), self._browse_folder, "folder-plus-outline", "main"),
            Button(look, _("Pick videos"), self._browse_videos, "movie-plus-outline"),
        )
        return panel(state, "drop")

    def _refresh(self) -> None:
        model, _ = self._model, self._look.words
        had_grid = self._grid.isVisible()
        page = self._reading if model.reading else self._work if model.has_clips else self._invitation
        self._pages.setCurrentWidget(page)
        self._reading.setText(model.reading)
        self._tabs.offer(model.tabs, model.shows_sorted)
        for control in (self._tabs, self._undo):
            control.setVisible(page is self._work)
        self._undo.setEnabled(model.can_undo)
        self._unassign.setVisible(model.shows_sorted and bool(model.grid.selected))
        self._later.setVisible(not model.has_sorted)
        self._finish.setVisible(model.has_sorted)
        none = _("No clip is sorted yet.") if model.shows_sorted else _("Every clip has its product.")
        self._none.say("" if model.grid.clips else none)
        self._grid.setVisible(bool(model.grid.clips))
        if self._grid.isVisible() and not had_grid:
            self._grid.setFocus()
        keys = _("Click a time bar or press Enter for a whole group · Space plays · Type to find a product")
        self._status.setText(model.status or keys)
        self._picker.refresh()
        self._show_notes()

    def _show_notes(self) -> None:
        """One at a time, so that the clips keep their room."""
        _, notes = self._look.words, self._model.notes
        actions = [Action(_("Got it"), self._model.dismiss_notes)]
        if len(notes) > 1:
            actions.insert(0, Action(_("See all {count}", count=len(notes)), self._list_notes))
        self._notes.show_notes([replace(note, actions=tuple(actions)) for note in notes[-1:]])

    def _list_notes(self) -> None:
        _ = self._look.words
        NotesDialog(self, self._look, _("Sort clips"), self._model.notes)

    def _ask_products(self, model: PasteViewModel) -> None:
        open_paste_dialog(self, self._look, model)

    def _browse_folder(self) -> None:
        _ = self._look.words
        pick(self, _("Choose the folder of clips"), self._model.open)

    def _browse_videos(self) -> None:
        _ = self._look.words
        videos = _("Videos ({patterns})", patterns=VIDEO_PATTERNS)
        pick(self, _("Pick videos"), self._model.open, QFileDialog.FileMode.ExistingFiles, videos)
