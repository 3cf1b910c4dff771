"""The pages of the Products screen: each is a list, with what is chosen in it on the right."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QStackedWidget, QVBoxLayout, QWidget

from clipferry.gui.common.theme import GAP, PAD, PANE_WIDTH, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    card,
    column,
    empty_state,
    panel,
    row,
    rule,
    scrolling,
)
from clipferry.gui.common.widgets.clip_list import ClipList
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.products.product_list_viewmodel import ProductListViewModel
from clipferry.gui.screens.products.products_viewmodel import ProductsViewModel
from clipferry.gui.screens.products.studio_viewmodel import StudioStep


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


class _Page(QStackedWidget):
    def _build(self, empty: QVBoxLayout, listing: QFrame, pane: QFrame) -> None:
        pane.setFixedWidth(PANE_WIDTH)
        self.addWidget(panel(empty, "card"))
        self.addWidget(panel(row(listing, pane, gap=12, grow=listing)))


class ListPage(_Page):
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
        self._build(empty, card(_Search(look, model.catalogue), margin=12), card(scrolling(inside), margin=0))

    def refresh(self) -> None:
        details = self._model.details
        self.setCurrentIndex(bool(self._model.catalogue.total))
        self._title.say(details.title if details else "")
        self._folder.say(details.folder if details else "")
        self._actions.show_actions(details.actions if details else ())
        self._notes.show_notes(details.notes if details else ())
        self._lesser.show_actions(details.lesser_actions if details else ())


class StudioPage(_Page):
    def __init__(self, look: Look, model: ProductsViewModel) -> None:
        super().__init__()
        _, studio = look.words, model.studio
        self._studio = studio
        clips = ClipList(look, studio.rows, _("Uploaded Shorts"))
        clips.chosen.connect(studio.choose)
        self._title = Text(role="heading")
        self._ticks = {step: QCheckBox(label) for step, label in studio.steps}
        for step, box in self._ticks.items():
            box.setAccessibleName(box.text())
            box.toggled.connect(partial(self._tick, step))
        why = _(
            "Viewers cannot click a link under a Short. They can click a tagged product, a related video, "
            "and the page of links on your channel's profile."
        )
        inside = column(
            self._title,
            Button(look, _("Open in YouTube Studio"), studio.open, "open-in-new", "main"),
            Text(_("Do these there, and tick them off here:"), "strong"),
            *self._ticks.values(),
            rule(),
            Text(why, "muted"),
            Text(_("Tagging needs a channel that has joined YouTube Shopping."), "small"),
            STRETCH,
            margin=PAD,
        )
        empty = empty_state(
            look, "checkbox-marked-circle-outline", _("Your uploaded Shorts will be listed here"), why
        )
        self._build(empty, card(clips, margin=GAP), card(scrolling(inside), margin=0))

    def refresh(self) -> None:
        clip = self._studio.chosen
        self.setCurrentIndex(clip is not None)
        if clip:
            self._title.setText(clip.title)
            for step, box in self._ticks.items():
                box.setChecked(step in clip.done)

    def _tick(self, step: StudioStep, is_done: bool) -> None:
        if (clip := self._studio.chosen) and is_done != (step in clip.done):
            self._studio.tick(step, is_done)
