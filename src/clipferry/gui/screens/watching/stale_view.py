from PySide6.QtWidgets import QFrame, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    CardColumn,
    card,
    column,
    empty_state,
    panel,
    row,
    scrolling,
)
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.watching.stale_viewmodel import StaleCard, StaleViewModel


class StaleDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: StaleViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Clips with out-of-date text"), 880)
        self._look, self._model = look, model
        self._cards, self._notes = CardColumn(self._card), Notes(look)
        how = _("Refresh writes in the new values. Hold keeps clips that are not out yet from going out.")
        self._how = Text(how, "muted")
        self._more = Button(look, _("Show more"), model.show_more, role="quiet")
        self._list = scrolling(column(self._cards, self._more, STRETCH))
        text = _("When a price, a name or a link changes, or a discount ends, its clips are listed here.")
        self._empty = panel(empty_state(look, "tag-check-outline", _("Nothing is out of date"), text))
        model.changed.connect(self._refresh)
        parts = [self._how, self._notes, self._empty, self._list]
        self.present(parts, [Button(look, _("Close"), self.accept)], 620)
        model.start()
        self._refresh()

    def _card(self, product: StaleCard) -> QFrame:
        cost = Text(product.cost, "small")
        return card(
            Text(product.name, "heading"),
            Text("\n".join(product.changes), "strong"),
            Text("\n".join(product.clips), "muted"),
            row(cost, *(Button.of(self._look, action) for action in product.actions), grow=cost),
            gap=4,
        )

    def _refresh(self) -> None:
        model = self._model
        self._cards.show_cards(cards := model.cards)
        is_empty = model.is_loaded and not cards
        self._empty.setVisible(is_empty)
        self._list.setVisible(not is_empty)
        self._how.setVisible(not is_empty)
        self._more.setVisible(model.has_more)
        self._notes.show_notes([*model.notes, *model.for_all])
