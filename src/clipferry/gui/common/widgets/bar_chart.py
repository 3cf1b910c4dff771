"""Painted charts. What failed is hatched as well as red, so that colour is not the only sign."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from clipferry.gui.common.display_values import ChartBar
from clipferry.gui.common.theme import GAP, SMALL_PX, Look, font

_AXIS, _LINE, _WIDEST_BAR, _THINNEST = 44, 22, 56, 3
_BETWEEN_WORDS = 5
_CENTRE = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _fill(painter: QPainter, look: Look, box: QRectF, token: str) -> None:
    if not box.isEmpty():
        painter.fillRect(box, look.colour(token))
        if token == "error":
            painter.fillRect(box, QBrush(look.colour("card"), Qt.BrushStyle.BDiagPattern))


def _length(clips: int, unit: float) -> float:
    """One failure among a thousand can still be seen."""
    return max(clips * unit, _THINNEST) if clips else 0


class BarChart(QWidget):
    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self._look = look
        self._bars: Sequence[ChartBar] = ()
        self._grid: Sequence[int] = ()
        self.setAccessibleName(name)
        self.setMinimumHeight(120)

    def show_bars(self, bars: Sequence[ChartBar], grid: Sequence[int] = ()) -> None:
        """`grid` holds the values that get a line across the chart. Without it there is no axis."""
        self._bars, self._grid = bars, grid
        self.setAccessibleDescription("; ".join(bar.spoken for bar in bars if bar.value or bar.failed))
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            place, bars = int((event.x() - self._axis) // self._slot), self._bars
            QToolTip.showText(event.globalPos(), bars[place].spoken if 0 <= place < len(bars) else "")
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, axis, slot = self._look, self._axis, self._slot
        floor, width = self.height() - _LINE, min(slot * 0.68, _WIDEST_BAR)
        unit = (floor - _LINE) / max([1, *self._grid, *(bar.value + bar.failed for bar in self._bars)])
        with QPainter(self) as painter:
            painter.setFont(font(SMALL_PX))
            for value in self._grid or [0]:
                y = floor - value * unit
                painter.setPen(look.colour("line"))
                painter.drawLine(QPointF(axis, y), QPointF(self.width(), y))
                if axis:
                    painter.setPen(look.colour("muted"))
                    painter.drawText(QRectF(0, y - _LINE / 2, axis - GAP, _LINE), _RIGHT, f"{value:,}")
            measure = painter.fontMetrics().horizontalAdvance
            totals = [f"{bar.value + bar.failed:,}" for bar in self._bars]
            totals_fit = all(measure(total) + _BETWEEN_WORDS <= slot for total in totals)
            widest_label = max((measure(bar.label) for bar in self._bars), default=0)
            bars_per_label = ceil((widest_label + _BETWEEN_WORDS) / slot)
            for place, bar in enumerate(self._bars):
                left, top = axis + place * slot, float(floor)
                colour = "edge" if bar.is_muted else "accent"
                for count, token in ((bar.value, colour), (bar.failed, "error")):
                    height = _length(count, unit)
                    top -= height
                    _fill(painter, look, QRectF(left + (slot - width) / 2, top, width, height), token)
                painter.setPen(look.colour("muted"))
                if place % bars_per_label == 0:
                    room = max(slot, measure(bar.label) + 1)
                    start = min(left + (slot - room) / 2, self.width() - room)
                    painter.drawText(QRectF(start, floor, room, _LINE), _CENTRE, bar.label)
                if top < floor and totals_fit:
                    painter.setPen(look.colour("muted" if bar.is_muted else "text"))
                    painter.drawText(QRectF(left, top - _LINE, slot, _LINE), _CENTRE, totals[place])

    @property
    def _axis(self) -> int:
        if not self._grid:
            return 0
        return max(_AXIS, self.fontMetrics().horizontalAdvance(f"{self._grid[-1]:,}") + GAP)

    @property
    def _slot(self) -> float:
        return max(1, self.width() - self._axis) / max(1, len(self._bars))


class Meter(QWidget):
    """One horizontal bar, which is full at `largest`. Its numbers stand beside it as text."""

    def __init__(self, look: Look, uploaded: int, failed: int, largest: int, width: int) -> None:
        super().__init__()
        self._look, self._uploaded, self._failed, self._largest = look, uploaded, failed, largest
        self.setFixedSize(width, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        unit = self.width() / self._largest
        failed = _length(self._failed, unit)
        uploaded = min(_length(self._uploaded, unit), self.width() - failed)
        with QPainter(self) as painter:
            _fill(painter, self._look, QRectF(0, 0, uploaded, self.height()), "accent")
            _fill(painter, self._look, QRectF(uploaded, 0, failed, self.height()), "error")
