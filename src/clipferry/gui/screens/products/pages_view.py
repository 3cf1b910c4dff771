"""The tab “My products”: a list, with the chosen product on the right."""

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from clipferry.gui.common.theme import PAD, PANE_WIDTH, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    card,
    column,
    empty_state,
    panel,
    row,
    scrolling,
)
from clipferry.gui.common.widgets.clip_list import ClipList
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.products.product_list_viewmodel import ProductListViewModel
from clipferry.gui.screens.products.products_viewmodel import ProductsViewModel


class _Search(QWidget):
    def __init__(self, look: Look, catalogue: ProductListViewModel) -> None:
        super().__init__()
        _ = look.words
        self._catalogue = catalogue
        self._line = QLineEdit()
        self._line.setAccessibleName(_("Search by name, code or link"))
        self._line.setPlaceholderText(self._line.accessibleName())
        self._line.setClearButtonEnabled(True)
        self._line.textChanged.connect(catalogue.search)
        self._none = Text(_("No product matches."), "muted", centred=True)
        rows = ClipList(look, catalogue.rows, _("Products"))
        rows.chosen.connect(catalogue.choose)
        self.setLayout(column(self._line, self._none, rows, grow=rows))
        catalogue.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self._line.text() != self._catalogue.query:
            self._line.setText(self._catalogue.query)
        self._none.setVisible(not self._catalogue.found)


class ListPage(QStackedWidget):
    def __init__(self, look: Look, model: ProductsViewModel, start: Button) -> None:
        super().__init__()
        _ = look.words
        self._model = model
        self._title, self._folder = Text(role="heading"), Text(role="small")
        self._actions, self._lesser = Actions(look, 1), Actions(look, 2)
        self._notes = Notes(look, narrow=True)
        inside = column(
            self._title, self._folder, self._actions, self._notes, STRETCH, self._lesser, margin=PAD
        )
        text = _(
            "In the Shopee app, copy a product's share text, and paste it here: one, or twenty.\n"
            "Or import a file of links, or add the folders that you have."
        )
        empty = empty_state(look, "package-variant-closed", _("Start with your products"), text, start)
        listing, pane = card(_Search(look, model.catalogue), margin=12), card(scrolling(inside), margin=0)
        pane.setFixedWidth(PANE_WIDTH)
        self.addWidget(panel(empty, "card"))
        self.addWidget(panel(row(listing, pane, gap=12, grow=listing)))

    def refresh(self) -> None:
        details = self._model.details
        self.setCurrentIndex(bool(self._model.catalogue.total))
        self._title.say(details.title if details else "")
        self._folder.say(details.folder if details else "")
        self._actions.show_actions(details.actions if details else ())
        self._notes.show_notes(details.notes if details else ())
        self._lesser.show_actions(details.lesser_actions if details else ())
