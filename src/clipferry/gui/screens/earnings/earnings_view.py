from datetime import date
from functools import partial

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
from clipferry.gui.common.widgets.dialogs import NotesDialog, pick, pick_save_file
from clipferry.gui.common.widgets.inputs import Choice, Tabs
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.period_picker import PeriodPicker
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.sortable_table import SortableTable
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.earnings.breakdown import CLIPS, HOURS, OVERVIEW
from clipferry.gui.screens.earnings.dialogs_view import DaysDialog, DetailsDialog
from clipferry.gui.screens.earnings.display_values import RowDetails
from clipferry.gui.screens.earnings.earnings_viewmodel import EarningsViewModel
from clipferry.gui.screens.earnings.overview_view import Overview
from clipferry.gui.screens.paste.paste_view import open_paste_dialog
from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
from clipferry.gui.screens.product_editor.product_editor_view import open_product_editor
from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel


class EarningsView(ScreenView[EarningsViewModel]):
    def __init__(self, look: Look, model: EarningsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        as_csv = Button(look, _("Save for Excel (CSV)"), partial(self._ask_where, "csv"), "table")
        as_pdf = Button(look, _("Save as PDF"), partial(self._ask_where, "pdf"), "file-chart-outline")
        self._buttons = panel(row(as_csv, as_pdf, self._import_button()))
        self._source = Text("", "small")
        title = Text(_("Earnings"), "title", wraps=False)
        header = row(title, self._source, self._buttons, gap=16, grow=self._source)
        self._busy = progress_bar(_("Earnings"), 0)
        self._empty, self._full = self._empty_page(), _FiguresPage(look, model)
        self._stack = stack(loading(look), self._empty, self._full)
        self.setLayout(column(header, self._busy, self._stack, grow=self._stack))
        model.notes_wanted.connect(self._open_notes)
        model.details_wanted.connect(self._open_details)
        model.paste_wanted.connect(self._open_paste)
        model.editor_wanted.connect(self._open_editor)
        model.picker.days_wanted.connect(self._ask_days)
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
        if self._model.is_practice:
            other = Button(look, _("Show sample orders"), self._model.load_samples, "school-outline")
        else:
            other = Button(look, _("Open Shopee Affiliate"), self._model.open_shopee, "open-in-new")
        title, text = _("See what each clip earns"), "\n".join(steps)
        return card(empty_state(look, "cash-multiple", title, text, other, self._import_button()))

    def _refresh(self) -> None:
        model, has_orders = self._model, self._model.period.stored.exist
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

    def _ask_where(self, suffix: str) -> None:
        _, file = self._look.words, self._model.suggested_file(suffix)
        pick_save_file(self, _("Save the report"), file, self._model.save)

    def _ask_days(self, first: date, last: date) -> None:
        DaysDialog(self, self._look, first, last, self._model.picker.choose_days)

    def _open_details(self, details: RowDetails) -> None:
        DetailsDialog(self, self._look, details)

    def _open_paste(self, model: PasteViewModel) -> None:
        open_paste_dialog(self, self._look, model)

    def _open_editor(self, model: ProductEditorViewModel) -> None:
        open_product_editor(self, self._look, model)

    def _open_notes(self, title: str, notes: list[Note]) -> None:
        NotesDialog(self, self._look, title, notes)


class _FiguresPage(QWidget):
    def __init__(self, look: Look, model: EarningsViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        self._channel = Choice(_("Channel"), 14, on_choice=model.choose_channel)
        self._tabs, self._notes = Tabs(look, model.tabs, on_choice=model.show_tab), Notes(look)
        self._overview, self._tables = Overview(look, model), _TablePage(look, model)
        self._stack = stack(self._overview, self._tables)
        own_days = Button(look, _("Choose days"), model.picker.ask_days, "calendar-range")
        picker = PeriodPicker(look, model.picker, self._channel, own_days)
        self.setLayout(column(picker, row(self._tabs, STRETCH), self._notes, self._stack, grow=self._stack))

    def refresh(self) -> None:
        model = self._model
        self._channel.offer(model.channel_filters, model.channel_id)
        self._channel.setVisible(model.has_several_channels)
        self._tabs.offer(model.tabs, model.tab)
        self._notes.show_notes(model.notes)
        page = self._overview if model.tab == OVERVIEW else self._tables
        page.refresh()
        self._stack.setCurrentWidget(page)


class _TablePage(QWidget):
    def __init__(self, look: Look, model: EarningsViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        self._table = SortableTable(look, _("Earnings"))
        self._table.opened.connect(model.open_row)
        self._nothing = Text(_("No orders belong here yet."), "muted", centred=True)
        self._loading = loading(look)
        self._stack = stack(self._loading, self._table, self._nothing)
        self._best_hours, self._chart = Notes(look), BarChart(look, _("When people order"))
        self._hours = panel(column(self._best_hours, self._chart, grow=self._chart))
        body = row(gap=16)
        body.addWidget(self._hours, 1)
        body.addWidget(self._stack, 1)
        self._remark = Text("", "small")
        self._fetch = Button(look, _("Fetch views and likes"), model.fetch_views, "eye-outline")
        forget = Button(look, _("Remove all orders"), model.ask_forget, role="link")
        foot = row(self._remark, self._fetch, forget, gap=16, grow=self._remark)
        self.setLayout(column(panel(column(body, foot, margin=12, grow=body), "card")))

    def refresh(self) -> None:
        model = self._model
        if (sheet := model.sheet) is None:
            self._stack.setCurrentWidget(self._loading)
        else:
            self._table.show_sheet(sheet)
            self._stack.setCurrentWidget(self._table if sheet.lines else self._nothing)
        self._remark.setText(sheet.remark if sheet else "")
        self._fetch.setVisible(model.tab == CLIPS)
        self._fetch.setEnabled(not model.is_busy)
        self._hours.setVisible(model.tab == HOURS and sheet is not None)
        self._best_hours.show_notes([model.hours_note])
        self._chart.show_bars(model.hour_bars)
