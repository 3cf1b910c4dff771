"""The right-hand side of the screen: the table's current clip."""

from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import TIGHT, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, panel, row, symbol
from clipferry.gui.common.widgets.clip_form import ClipForm
from clipferry.gui.common.widgets.facts import FactList
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.common.widgets.tiles import Tile
from clipferry.gui.screens.upload.details_viewmodel import DetailsViewModel


class ClipDetailsView(QWidget):
    def __init__(self, look: Look, model: DetailsViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._heading = Text(role="strong")
        self._notes = Notes(look, narrow=True)
        self._form = ClipForm(look)
        self._form.edited.connect(model.edit)
        self._facts = FactList()
        self._remove, self._actions = Actions(look), Actions(look, abreast=1)

        self._cover, self._origin = Tile(look, 120), Text(role="small")
        self._cover.clicked.connect(model.choose_thumbnail)
        change = Button(look, _("Change thumbnail…"), model.choose_thumbnail)
        beside = column(STRETCH, self._origin, change, STRETCH, gap=TIGHT)
        self._template = Choice(_("Template for this clip"))
        self._template.chosen.connect(self._choose_template)
        template = row(Text(_("Template"), "small", wraps=False), self._template, grow=self._template)
        warning = Text(_("Links under a Short cannot be clicked."), "small")
        page = Button(look, _("Make a page of links"), model.open_page_of_links, role="link")
        self._short = panel(row(symbol(look, "link-off", "muted", 16), warning, page, gap=6, grow=warning))
        self._editing = panel(
            column(row(self._cover, beside, grow=beside), self._short, template, self._form)
        )

        top = row(self._heading, self._remove, grow=self._heading)
        inside = column(top, self._notes, self._editing, self._facts, self._actions)
        self.setLayout(inside)
        model.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.setVisible(bool(details := self._model.details))
        if not details:
            return
        self._heading.setText(details.heading)
        self._notes.show_notes(details.notes)
        self._facts.show_facts(details.facts)
        self._remove.show_actions([details.remove])
        self._actions.show_actions(details.actions)
        self._editing.setVisible(details.form is not None)
        self._short.setVisible(details.has_dead_link)
        if details.form:
            self._form.fill(details.form)
            self._template.offer(self._model.templates, details.template)
        if cover := self._model.cover:
            cover = cover._replace(picture=cover.picture or self._model.frame)
            self._cover.set_upright(cover.is_upright)
            self._cover.show_picture(self._look.words("Thumbnail"), cover.picture)
            self._origin.setText(cover.origin)

    def _choose_template(self, name: str | None) -> None:
        self._model.edit("template", name)
