"""Above the list: search, filter, order, and what is done with the list as a whole."""

from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import row
from clipferry.gui.common.widgets.dialogs import pick_save_file
from clipferry.gui.common.widgets.inputs import Choice, search_box
from clipferry.gui.common.widgets.notes import Actions
from clipferry.gui.screens.queue.queue_viewmodel import QueueViewModel

_LONGEST_SEARCH = 200


class Toolbar(QWidget):
    def __init__(self, look: Look, model: QueueViewModel) -> None:
        super().__init__()
        _, self._look, self._model = look.words, look, model
        hint = _("Search titles, descriptions, products")
        self._search = search_box(hint, model.filters.show_matching, _LONGEST_SEARCH)
        self._status = Choice(_("Status"), 6, on_choice=model.filters.show_status)
        self._order = Choice(_("Sort by"), 9, on_choice=model.filters.sort_by)
        self._actions = Actions(look)
        self.setLayout(row(self._search, self._status, self._order, self._actions, gap=6, grow=self._search))
        model.export_wanted.connect(self._ask_where)
        QShortcut(QKeySequence.StandardKey.Find, self, self._find)

    def refresh(self) -> None:
        browsing = self._model.filters
        if self._search.text() != browsing.search:
            self._search.setText(browsing.search)
        self._status.offer(browsing.statuses, browsing.status)
        self._order.offer(browsing.orders, browsing.order)
        self._actions.show_actions(self._model.list_actions)

    def _find(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    def _ask_where(self, name: str) -> None:
        _ = self._look.words
        pick_save_file(self, _("Save the list"), Path(name), self._model.export)
