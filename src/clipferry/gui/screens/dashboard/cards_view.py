"""The overview as a page of cards."""

from functools import partial

from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import GAP, PAD, TIGHT, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, panel, row, rule
from clipferry.gui.common.widgets.inputs import NumberInput
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.dashboard.dashboard_viewmodel import DashboardViewModel
from clipferry.gui.screens.dashboard.display_values import DashboardValues
from clipferry.gui.screens.dashboard.gauges_view import CountTile, GaugeBar, Ring, SpeedGraph
from clipferry.gui.screens.dashboard.rows_view import ActivityRow, RowList, WorkerRow

_BETWEEN, _SIDE_WIDTH = GAP + TIGHT, 292
_card = partial(card, gap=6, margin=PAD - 2)


class Cards(QWidget):
    def __init__(self, look: Look, model: DashboardViewModel, board: DashboardValues) -> None:
        super().__init__()
        self._look, self._model = look, model
        self._tiles = [CountTile(look, count) for count in board.counts]
        tiles = row(gap=_BETWEEN)
        for tile, count in zip(self._tiles, board.counts, strict=True):
            tile.clicked.connect(lambda _checked, key=count.key: model.open_count(key))
            tiles.addWidget(tile, 1)
        main = column(self._speed_card(), self._workers_card(), self._activity_card(), STRETCH, gap=_BETWEEN)
        gauges = (self._success_card(), self._quota_card(), self._machine_card())
        side = panel(column(*gauges, STRETCH, gap=_BETWEEN))
        side.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(column(tiles, row(main, side, gap=_BETWEEN, grow=main), gap=_BETWEEN))

    def show_board(self, board: DashboardValues) -> None:
        for tile, count in zip(self._tiles, board.counts, strict=True):
            tile.show_value(count)
        self._speed.setText(board.graph.now)
        self._speed_remark.setText(board.graph.remark)
        self._graph.show_value(board.graph)
        self._worker_count.show_value(self._model.workers)
        self._workers.show_values(board.workers)
        self._moments.show_values(board.moments)
        self._ring.show_value(board.success)
        for label, remark in zip(self._success_remarks, board.success_remarks, strict=True):
            label.setText(remark)
        self._quota.show_values(board.quota)
        self._refill.setText(board.refill)
        self._forecast.setText(board.forecast)
        self._outlook.setVisible(bool(board.forecast))
        self._machine.show_values(board.machine)

    def _speed_card(self) -> QWidget:
        _ = self._look.words
        self._speed, self._speed_remark = Text(role="title", wraps=False), Text(role="small")
        self._graph = SpeedGraph(self._look)
        names = column(Text(_("Upload speed"), "heading"), self._speed_remark, gap=0)
        return _card(row(names, self._speed, grow=names), self._graph)

    def _workers_card(self) -> QWidget:
        _, model = self._look.words, self._model
        self._worker_count = NumberInput(_("Uploads at once"), 1, model.max_workers)
        self._worker_count.chosen.connect(model.set_workers)
        self._workers = RowList(self._look, WorkerRow)
        title, name = Text(_("Uploaders"), "heading"), Text(_("Uploads at once"), "name", wraps=False)
        return _card(row(title, name, self._worker_count, grow=title), self._workers)

    def _activity_card(self) -> QWidget:
        _ = self._look.words
        self._moments = RowList(self._look, ActivityRow)
        title = Text(_("Recent activity"), "heading")
        show_log = partial(self._model.show_tab, "log")
        more = Button(self._look, _("Search the log"), show_log, "magnify", "quiet")
        return _card(row(title, more, grow=title), self._moments)

    def _success_card(self) -> QWidget:
        _ = self._look.words
        self._ring, self._success_remarks = Ring(self._look), (Text(role="small"), Text(role="small"))
        self._ring.setFixedWidth(Ring.HEIGHT)
        words = column(STRETCH, Text(_("Success rate"), "heading"), *self._success_remarks, STRETCH, gap=0)
        return _card(row(self._ring, words, gap=_BETWEEN, grow=words))

    def _quota_card(self) -> QWidget:
        _ = self._look.words
        self._quota = RowList(self._look, GaugeBar, TIGHT)
        self._refill, self._forecast = Text(role="small"), Text(role="detail")
        self._outlook = panel(column(rule(), Text(_("Still to upload"), "name"), self._forecast, gap=2))
        return _card(Text(_("Quota left"), "heading"), self._quota, self._refill, self._outlook)

    def _machine_card(self) -> QWidget:
        _ = self._look.words
        self._machine = RowList(self._look, GaugeBar, TIGHT)
        return _card(Text(_("This computer"), "heading"), self._machine)
