"""The choice of days, and what a row opens to."""

from collections.abc import Callable
from datetime import date, datetime, time

from PySide6.QtWidgets import QWidget

from clipferry.gui.common.display_values import Option
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, row
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.inputs import DateTimeInput, Tabs
from clipferry.gui.common.widgets.sortable_table import SortableTable
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.earnings.display_values import RowDetails


class DaysDialog(Dialog):
    def __init__(
        self, parent: QWidget, look: Look, first: date, last: date, then: Callable[[date, date], object]
    ) -> None:
        _ = look.words
        super().__init__(parent, _("Choose days"), 420)
        self._ends, lines = [first, last], []
        for end, name in enumerate((_("First day"), _("Last day"))):
            box = DateTimeInput(look, has_time=False)
            box.show_value(datetime.combine(self._ends[end], time()))
            box.chosen.connect(lambda at, end=end: self._choose(end, at))
            lines.append(row(Text(name, wraps=False), STRETCH, box))
        self.accepted.connect(lambda: then(*self._ends))
        show = Button(look, _("Show these days"), self.accept, role="main")
        self.present(lines, [Button(look, _("Go back"), self.reject), show])

    def _choose(self, end: int, at: datetime) -> None:
        self._ends[end] = at.date()


class DetailsDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, details: RowDetails) -> None:
        super().__init__(parent, details.title, 920)
        self._words, self._details = look.words, details
        self._table, self._remark = SortableTable(look, details.title), Text("", "small")
        options = [Option(name, name) for name in details.tables]
        tabs = Tabs(look, options, on_choice=self._show)
        first = next((name for name, table in details.tables.items() if table.lines), options[0].value)
        tabs.offer(options, first)
        close = Button(look, look.words("Close"), self.accept, role="main")
        parts = (Text(details.summary, "muted"), row(tabs, STRETCH), self._table, self._remark)
        self.present(parts, [close], 520)
        self._show(first)

    def _show(self, name: str) -> None:
        _, table = self._words, self._details.tables[name]
        self._table.show_sheet(table)
        self._remark.say(table.remark if table.lines else _("No orders belong here yet."))
