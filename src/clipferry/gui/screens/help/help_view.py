from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, row
from clipferry.gui.common.widgets.inputs import search_box
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.help.help_viewmodel import HelpViewModel
from clipferry.gui.screens.help.manual_view import ManualView
from clipferry.gui.screens.help.search import LONGEST_SEARCH

_CONTENTS_WIDTH = 232
_CONTENTS_SHEET = """
QListWidget {{ background: transparent; border: none; outline: none; }}
QListWidget::item {{ padding: 4px 8px; border: 1px solid transparent; border-radius: 8px; }}
QListWidget::item:hover {{ background: {plain_soft}; }}
QListWidget::item:selected {{ background: {info_soft}; color: {info}; border-color: {edge}; }}
QListWidget::item:focus {{ border-color: {info}; }}
"""


class HelpView(QWidget):
    def __init__(self, look: Look, model: HelpViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        self._back = Button(look, _("Go back"), model.go_back, "arrow-left")
        heading = row(
            Text(_("Help"), "title", wraps=False),
            STRETCH,
            self._back,
            Button(look, _("Keyboard shortcuts"), model.shortcuts_wanted.emit, "keyboard-outline"),
            Button(look, _("Save a support file"), model.support_file_wanted.emit, "lifebuoy"),
        )
        if _.brand.support_link:
            heading.addWidget(Button(look, _("Contact support"), model.contact_support, "open-in-new"))
        self._search = search_box(_("Search the manual"), model.search, LONGEST_SEARCH)
        self._search.returnPressed.connect(model.open_best_hit)
        self._contents = self._list_of_pages(look)
        self._reader = ManualView(look)
        self._reader.setAccessibleName(_("The manual"))
        self._reader.anchorClicked.connect(self._follow)
        self._reader.verticalScrollBar().valueChanged.connect(self._note_scroll)
        side = card(self._search, self._contents, margin=GAP)
        side.setFixedWidth(_CONTENTS_WIDTH)
        body = row(side, page := card(self._reader, margin=1), gap=12, grow=page)
        self.setLayout(column(heading, body, grow=body))
        QShortcut(QKeySequence(QKeySequence.StandardKey.Back), self, model.go_back)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Find), self, self._search.setFocus)
        model.moved.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._model.load()

    def _list_of_pages(self, look: Look) -> QListWidget:
        _ = look.words
        pages = QListWidget()
        pages.setAccessibleName(_("Pages of the manual"))
        pages.setStyleSheet(_CONTENTS_SHEET.format_map(look.colours))
        pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        pages.setWordWrap(True)
        pages.itemSelectionChanged.connect(self._open_chosen)
        return pages

    def _refresh(self) -> None:
        model, place = self._model, self._model.place
        self._back.setEnabled(model.can_go_back)
        if not model.is_loaded:
            return
        if self._search.text() != place.search:
            self._search.setText(place.search)
        self._contents.blockSignals(True)
        if not self._contents.count():
            self._contents.addItems([page.label for page in model.contents])
        self._contents.setCurrentRow([page.value for page in model.contents].index(place.page))
        if place.shows_hits:
            self._contents.clearSelection()
        self._contents.blockSignals(False)
        self._reader.show_page(model.html, model.pictures, place.search.split())
        self._reader.go_to(place.anchor, place.scroll)

    def _open_chosen(self) -> None:
        for chosen in self._contents.selectedIndexes():
            self._model.open(self._model.contents[chosen.row()].value)

    def _follow(self, link: QUrl) -> None:
        self._model.follow(bytes(link.toEncoded().data()).decode())

    def _note_scroll(self, position: int) -> None:
        self._model.scroll = position
