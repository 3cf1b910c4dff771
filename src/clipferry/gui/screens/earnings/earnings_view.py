from PySide6.QtWidgets import QFileDialog, QWidget

from clipferry.gui.common.display_values import Note
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.bar_chart import BarChart
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    card,
    column,
    empty_state,
    loading,
    panel,
    progress_bar,
    row,
    stack,
)
from clipferry.gui.common.widgets.dialogs import NotesDialog, pick
from clipferry.gui.common.widgets.inputs import Tabs
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.sortable_table import SortableTable
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.earnings.earnings_viewmodel import ORDER_HOURS, EarningsViewModel


class EarningsView(ScreenView[EarningsViewModel]):
    def __init__(self, look: Look, model: EarningsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        fetch = Button(look, _("Fetch views and likes"), model.fetch_views, "eye-outline")
        self._buttons = panel(row(fetch, self._import_button()))
        self._source = Text("", "small", wraps=False)
        header = row(Text(_("Earnings"), "title", wraps=False), self._source, STRETCH, self._buttons, gap=16)
        self._busy = progress_bar(_("Earnings"), 0)
        self._empty, self._full = self._empty_page(), _FiguresPage(look, model)
        self._stack = stack(loading(look), self._empty, self._full)
        self.setLayout(column(header, self._busy, self._stack, grow=self._stack))
        model.notes_wanted.connect(self._open_notes)
        self._refresh()

    def _import_button(self) -> Button:
        _ = self._look.words
        return Button(self._look, _("Import Shopee report"), self._browse, "file-excel-outline", "main")

    def _empty_page(self) -> QWidget:
        look, _ = self._look, self._look.words
        steps = (
            _("In Shopee Affiliate, open the Conversion Report, choose the days, and export it."),
            _("Import that file here. Reports may overlap: no order is counted twice."),
        )
        shopee = Button(look, _("Open Shopee Affiliate"), self._model.open_shopee, "open-in-new")
        title, text = _("See what each clip earns"), "\n".join(steps)
        return card(empty_state(look, "cash-multiple", title, text, shopee, self._import_button()))

    def _refresh(self) -> None:
        model, has_orders = self._model, self._model.earnings.has_orders
        self._busy.setVisible(model.is_busy)
        self._buttons.setVisible(has_orders)
        for part in (self._buttons, self._empty):
            part.setEnabled(not model.is_busy)
        self._source.setText(model.source)
        if model.is_loaded:
            self._stack.setCurrentWidget(self._full if has_orders else self._empty)
            self._full.refresh()

    def _browse(self) -> None:
        _, mode = self._look.words, QFileDialog.FileMode.ExistingFile
        kinds = "CSV, Excel (*.csv *.xlsx *.txt)"
        pick(self, _("Import Shopee report"), lambda found: self._model.import_report(found[0]), mode, kinds)

    def _open_notes(self, title: str, notes: list[Note]) -> None:
        NotesDialog(self, self._look, title, notes)


class _FiguresPage(QWidget):
    def __init__(self, look: Look, model: EarningsViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        self._values, tiles = [], row()
        for figure in model.figures:
            self._values.append(Text("", "title", wraps=False))
            name = Text(figure.name, "name", wraps=False)
            tiles.addWidget(card(name, self._values[-1], gap=0, margin=12), 1)
        self._tabs = Tabs(look, model.tabs, on_choice=model.show_tab)
        self._table = SortableTable(look, _("Earnings"))
        self._nothing = Text(_("No orders belong here yet."), "muted", centred=True)
        self._chart = BarChart(look, _("When people order"))
        self._stack = stack(self._table, self._nothing, self._chart)
        self._advice, self._remark = Notes(look), Text("", "small")
        forget = Button(look, _("Remove all orders"), model.ask_forget, role="link")
        foot = row(self._remark, forget, gap=16, grow=self._remark)
        parts = (row(self._tabs, STRETCH), self._advice, self._stack, foot)
        body = panel(column(*parts, margin=12, grow=self._stack), "card")
        self.setLayout(column(tiles, body, grow=body))

    def refresh(self) -> None:
        model = self._model
        for label, figure in zip(self._values, model.figures, strict=True):
            label.setText(figure.value)
        self._tabs.offer(model.tabs, model.tab)
        self._advice.show_notes([model.advice] if model.tab == ORDER_HOURS else [])
        if model.tab == ORDER_HOURS:
            self._chart.show_bars(model.hour_bars)
            self._stack.setCurrentWidget(self._chart)
            self._remark.setText(model.chart_remark)
        else:
            sheet = model.sheet
            self._table.show_sheet(sheet)
            self._stack.setCurrentWidget(self._table if sheet.lines else self._nothing)
            self._remark.setText(sheet.remark)
