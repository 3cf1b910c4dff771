from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, row
from clipferry.gui.common.widgets.inputs import Tabs
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.earnings.table_view import EarningsTableView
from clipferry.gui.screens.team.records_viewmodel import AuditViewModel, ResultsViewModel
from clipferry.gui.screens.team.tab_view import TeamTabView


class AuditPage(TeamTabView[AuditViewModel]):
    def __init__(self, look: Look, model: AuditViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._table, self._remark = EarningsTableView(look, _("Audit trail")), Text(role="muted")
        self._more = Button(look, _("Show more"), model.show_more, role="quiet")
        table = card(self._table, margin=GAP)
        self.fill(column(row(self._remark, self._more, grow=self._remark), table, grow=table))

    def refresh(self) -> None:
        sheet = self._model.sheet
        self._table.show_sheet(sheet)
        self._remark.setText(sheet.remark)
        self._more.setVisible(self._model.has_more)


class ResultsPage(TeamTabView[ResultsViewModel]):
    def __init__(self, look: Look, model: ResultsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._period = Text(role="heading", wraps=False)
        self._units = Tabs(look, model.units)
        self._units.chosen.connect(model.choose_unit)
        earlier = self._arrow(_("Earlier"), "chevron-left", -1)
        self._later = self._arrow(_("Later"), "chevron-right", 1)
        save = Button(look, _("Save CSV"), self._ask_where, "table")
        self._clients, self._people = (
            EarningsTableView(look, _("Each client's results")),
            EarningsTableView(look, _("Each person's work")),
        )
        clients, self._work = (
            card(Text(table.accessibleName(), "strong"), table, gap=0, margin=12)
            for table in (self._clients, self._people)
        )
        self.fill(
            column(row(earlier, self._later, self._period, STRETCH, self._units, save), clients, self._work)
        )

    def refresh(self) -> None:
        model = self._model
        self._period.setText(model.title)
        self._later.setEnabled(not model.is_current)
        self._units.offer(model.units, model.period.unit)
        self._clients.show_sheet(model.clients)
        self._people.show_sheet(model.people)
        self._work.setVisible(bool(model.people.lines))

    def _arrow(self, name: str, icon: str, steps: int) -> Button:
        button = Button(self._look, name, partial(self._model.turn, steps), icon)
        button.setText("")
        button.setToolTip(name)
        return button

    def _ask_where(self) -> None:
        _, file = self._look.words, self._model.suggested_file
        dialog = QFileDialog(self.window(), _("Save the report"), str(file.parent), "CSV (*.csv)")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("csv")
        dialog.selectFile(file.name)
        dialog.fileSelected.connect(lambda name: self._model.save(Path(name)))
        dialog.open()
