"""The period's figures beside its trend, above what to film next."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from clipferry.gui.common.theme import GAP, TIGHT, Look
from clipferry.gui.common.widgets.bar_chart import BarChart
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    card,
    clear,
    column,
    panel,
    row,
    rule,
    scrolling,
    symbol,
)
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.earnings.advice_lists import AdviceLine, AdviceList
from clipferry.gui.screens.earnings.earnings_viewmodel import EarningsViewModel

_MARGIN, _FIGURES_WIDTH, _LISTS_HEIGHT = 12, 300, 226


class Overview(QWidget):
    def __init__(self, look: Look, model: EarningsViewModel) -> None:
        super().__init__()
        _, self._look, self._model = look.words, look, model
        self._total, self._change = Text("", "title", wraps=False), Text("", "strong", wraps=False)
        self._before = Text("", "small")
        self._values = [Text("", "strong", wraps=False) for _figure in model.figures]
        lines = (
            row(Text(figure.name, "name", wraps=False), STRETCH, value)
            for figure, value in zip(model.figures, self._values, strict=True)
        )
        name, total = Text(_("Total commission"), "name"), row(self._total, self._change, STRETCH)
        figures = card(name, total, self._before, STRETCH, *lines, gap=0, margin=_MARGIN)
        figures.setFixedWidth(_FIGURES_WIDTH)
        self._trend_title, self._chart = Text("", "name"), BarChart(look, _("Commission"))
        trend = card(self._trend_title, self._chart, gap=0, margin=_MARGIN)
        self._chart.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        top = row(figures, trend, grow=trend)
        self._lists = row()
        self._advice = panel(self._lists)
        # That of a full list, so that the chart does not jump when the lists arrive.
        self._advice.setMinimumHeight(_LISTS_HEIGHT)
        self._shown: list[AdviceList] = []
        self.setLayout(column(scrolling(column(top, self._advice, grow=top), _("Overview"))))

    def refresh(self) -> None:
        model = self._model
        self._total.setText(model.total)
        change, measured_from = model.comparison
        self._change.setText(change)
        self._change.setStyleSheet(f"color: {self._look.colours[model.change_tone]}")
        self._before.say(measured_from)
        for label, figure in zip(self._values, model.figures, strict=True):
            label.setText(figure.value)
        title, bars, grid = model.trend
        self._trend_title.setText(title)
        self._chart.show_bars(bars, grid)
        if (lists := model.advice_lists) != self._shown:
            self._shown = lists
            clear(self._lists)
            for each in lists:
                self._lists.addWidget(self._list(each), 1)

    def _list(self, shown: AdviceList) -> QFrame:
        heading = row(
            symbol(self._look, shown.icon, shown.tone), Text(shown.title, "strong", wraps=False), STRETCH
        )
        lines = [part for line in shown.lines for part in (rule(), self._line(line))]
        body = lines or [rule(), Text(shown.nothing, "muted")]
        return card(heading, Text(shown.reason, "small"), *body, STRETCH, gap=TIGHT, margin=_MARGIN)

    def _line(self, line: AdviceLine) -> QLayout:
        button = Button(self._look, line.action.label, line.action.run, role="link")
        button.setAccessibleDescription(line.name)
        reason = Text(line.reason, "small")
        return column(_ElidedName(line.name), row(reason, button, gap=GAP, grow=reason), gap=0)


class _ElidedName(Text):
    """Shopee's names run to several lines, which would push the lists off the screen."""

    def __init__(self, name: str) -> None:
        super().__init__(name, wraps=False)
        self.setToolTip(f"<p>{escape(name)}</p>")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)
