"""The table of clips, its choices and Start. It is built when the first clips arrive."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from clipferry.gui.common.theme import GAP, PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, panel, row, scrolling
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.upload.details_view import ClipDetailsView
from clipferry.gui.screens.upload.footer_view import Footer
from clipferry.gui.screens.upload.table.table_view import ClipTable
from clipferry.gui.screens.upload.upload_viewmodel import UploadViewModel

_PANE_WIDTH = 340


class ClipListPage(QWidget):
    def __init__(self, look: Look, model: UploadViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._for_all = {
            "channel": Choice(_("Channel for all clips"), 4),
            "privacy": Choice(_("Privacy for all clips"), 4),
            "template": Choice(_("Template for all clips"), 4),
        }
        choices = row()
        labels = (_("Channel"), _("Privacy"), _("Template"))
        for (name, choice), label in zip(self._for_all.items(), labels, strict=True):
            choice.chosen.connect(partial(model.choose_for_all, name))
            choices.addLayout(column(Text(label, "small", wraps=False), choice, gap=0), 1)
        self._also = Choice(_("Also post to"), 4)
        self._also.chosen.connect(model.also_post.choose)
        self._also_box = panel(column(Text(_("Also post to"), "small", wraps=False), self._also, gap=0))
        choices.insertWidget(1, self._also_box, 1)
        self._schedule = Choice(_("When to publish"), 4)
        self._schedule.chosen.connect(model.schedule.choose)
        choices.addLayout(column(Text(_("When to publish"), "small", wraps=False), self._schedule, gap=0), 2)
        self._table, self._details = ClipTable(look, model.table), ClipDetailsView(look, model.pane)
        self._warnings, self._footer = Notes(look, narrow=True), Footer(look, model)
        self._pane = card(scrolling(column(self._warnings, self._details, STRETCH, margin=10)), margin=2)
        self._pane.setFixedWidth(_PANE_WIDTH)
        listing = card(self._table, self._table_bar(), gap=0, margin=4)
        middle = row(listing, self._pane, grow=listing)
        self.setLayout(column(choices, middle, self._footer, grow=middle))
        self.setFocusProxy(self._table)
        model.table.changed.connect(self._refresh_table)

    def refresh(self) -> None:
        model, _ = self._model, self._look.words
        for name, choice in self._for_all.items():
            choice.offer(*model.options_for_all(name))
        self._also.offer(model.also_post.options, model.also_post.chosen)
        self._also_box.setVisible(model.also_post.is_offered)
        self._schedule.offer(model.schedule.options, model.schedule.chosen)
        self._warnings.show_notes(model.warnings)
        self._footer.refresh()
        self._details.refresh()
        self._refresh_table()

    def _table_bar(self) -> QLayout:
        look, table, _ = self._look, self._model.table, self._look.words
        self._hint = Text(_("Type to change a title · Space plays · Right-click for more"), "small")
        self._undo = Button(look, _("Undo"), table.edits.undo, role="link")
        self._undo.setEnabled(table.edits.canUndo())
        table.edits.canUndoChanged.connect(self._undo.setEnabled)
        self._fold = Button(look, "", table.toggle_fold, role="link")
        line = row(self._hint, self._undo, self._fold, gap=PAD, grow=self._hint)
        line.setContentsMargins(GAP, 2, GAP, 0)
        return line

    def _refresh_table(self) -> None:
        table = self._model.table
        self._table.fit_columns()
        self._fold.relabel(table.fold_label)
        self._fold.setVisible(bool(table.fold_label))
        self._pane.setVisible(bool(table.current or self._model.warnings))
