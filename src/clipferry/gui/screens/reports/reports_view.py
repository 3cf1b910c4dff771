from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, clear, column, loading, panel, row, scrolling
from clipferry.gui.common.widgets.dialogs import pick_save_file
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.period_picker import PeriodPicker
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.reports.cards_view import cards_of
from clipferry.gui.screens.reports.reports_viewmodel import ReportsViewModel


class ReportsView(ScreenView[ReportsViewModel]):
    def __init__(self, look: Look, model: ReportsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._shown: object = None
        self._channel = Choice(_("Channel"), 14, on_choice=model.choose_channel)
        self._saves = (
            Button(look, _("Save for Excel (CSV)"), partial(self._ask_where, "csv"), "table"),
            Button(look, _("Save as PDF"), partial(self._ask_where, "pdf"), "file-chart-outline", "main"),
        )
        self._notes, self._cards = Notes(look), column(loading(look))
        self._page = page = scrolling(self._cards, _("Reports"))
        heading = row(Text(_("Reports"), "title", wraps=False), STRETCH, *self._saves)
        choices = PeriodPicker(look, model.picker, self._channel)
        model.picker.changed.connect(self._scroll_to_top)
        self.setLayout(column(heading, choices, self._notes, page, grow=page))

    def _scroll_to_top(self) -> None:
        self._page.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        model = self._model
        self._channel.offer(model.channel_filters, model.channel_id)
        self._channel.setVisible(model.has_several_channels)
        self._notes.show_notes(model.notes)
        for button in self._saves:
            button.setEnabled(model.can_save)
        if model.digest and model.digest != self._shown:
            self._shown = model.digest
            clear(self._cards)
            self._cards.addWidget(cards := panel(cards_of(self._look, model, model.digest)))
            # Left to itself, the page paints the new cards squashed before it makes room for them.
            cards.show()
            QCoreApplication.sendEvent(self._page, QEvent(QEvent.Type.LayoutRequest))

    def _ask_where(self, suffix: str) -> None:
        _, file = self._look.words, self._model.suggested_file(suffix)
        pick_save_file(self, _("Save the report"), file, self._model.save)
