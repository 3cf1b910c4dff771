from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QFileDialog

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, clear, column, loading, panel, row, scrolling
from clipferry.gui.common.widgets.inputs import Choice, Tabs
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.reports.cards_view import cards_of
from clipferry.gui.screens.reports.reports_viewmodel import ReportsViewModel


class ReportsView(ScreenView[ReportsViewModel]):
    def __init__(self, look: Look, model: ReportsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._shown: object = None
        self._period = Text(role="heading", wraps=False)
        self._units = Tabs(look, model.units)
        self._units.chosen.connect(model.choose_unit)
        self._channel = Choice(_("Channel"), 14)
        self._channel.chosen.connect(model.choose_channel)
        self._saves = (
            Button(look, _("Save for Excel (CSV)"), partial(self._ask_where, "csv"), "table"),
            Button(look, _("Save as PDF"), partial(self._ask_where, "pdf"), "file-chart-outline", "main"),
        )
        earlier = self._arrow(_("Earlier"), "chevron-left", -1)
        self._later = self._arrow(_("Later"), "chevron-right", 1)
        today = Button(look, _("Today"), model.show_today)
        self._notes, self._cards = Notes(look), column(loading(look))
        self._page = page = scrolling(self._cards)
        page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        page.setAccessibleName(_("Reports"))
        heading = row(Text(_("Reports"), "title", wraps=False), STRETCH, *self._saves)
        choices = row(earlier, self._later, today, self._period, STRETCH, self._channel, self._units)
        self.setLayout(column(heading, choices, self._notes, page, grow=page))

    def _arrow(self, name: str, icon: str, steps: int) -> Button:
        button = Button(self._look, name, partial(self._model.turn, steps), icon)
        button.setText("")
        button.setToolTip(name)
        return button

    def _refresh(self) -> None:
        model = self._model
        if model.title != self._period.text():
            self._period.setText(model.title)
            self._page.verticalScrollBar().setValue(0)
        self._later.setEnabled(not model.is_current)
        self._units.offer(model.units, model.period.unit)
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
        dialog = QFileDialog(
            self.window(), _("Save the report"), str(file.parent), f"{suffix.upper()} (*.{suffix})"
        )
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(file.name)
        dialog.fileSelected.connect(lambda name: self._model.save(Path(name)))
        dialog.open()
