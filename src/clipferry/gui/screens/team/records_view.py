from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import Button, card, column, row
from clipferry.gui.common.widgets.dialogs import pick_save_file
from clipferry.gui.common.widgets.period_picker import PeriodPicker
from clipferry.gui.common.widgets.sortable_table import SortableTable
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.team.records_viewmodel import AuditViewModel, ResultsViewModel
from clipferry.gui.screens.team.tab_view import TeamTabView


class AuditPage(TeamTabView[AuditViewModel]):
    def __init__(self, look: Look, model: AuditViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._table, self._remark = SortableTable(look, _("Audit trail")), Text(role="muted")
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
        picker = PeriodPicker(look, model.picker)
        save = Button(look, _("Save CSV"), self._ask_where, "table")
        self._clients = SortableTable(look, _("Each client's results"))
        self._people = SortableTable(look, _("Each person's work"))
        clients, self._work = (
            card(Text(table.accessibleName(), "strong"), table, gap=0, margin=12)
            for table in (self._clients, self._people)
        )
        self.fill(column(row(picker, save, grow=picker), clients, self._work))

    def refresh(self) -> None:
        model = self._model
        self._clients.show_sheet(model.clients)
        self._people.show_sheet(model.people)
        self._work.setVisible(bool(model.people.lines))

    def _ask_where(self) -> None:
        _, file = self._look.words, self._model.suggested_file
        pick_save_file(self, _("Save the report"), file, self._model.save)
