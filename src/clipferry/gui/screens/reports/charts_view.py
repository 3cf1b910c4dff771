"""Painted charts. What failed is hatched as well as red, so that colour is not the only sign."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from clipferry.features.reports.digest import Bar, Chart
from clipferry.gui.common.theme import GAP, SMALL_PX, Look, font

_AXIS, _LINE, _WIDEST_BAR, _THINNEST = 44, 22, 56, 3
_CENTRE = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _fill(painter: QPainter, look: Look, box: QRectF, *, failed: bool) -> None:
    if not box.isEmpty():
        painter.fillRect(box, look.colour("error" if failed else "accent"))
        if failed:
            painter.fillRect(box, QBrush(look.colour("card"), Qt.BrushStyle.BDiagPattern))


def _length(clips: int, unit: float) -> float:
    """One failure among a thousand can still be seen."""
    return max(clips * unit, _THINNEST) if clips else 0


class Columns(QWidget):
    def __init__(self, look: Look, chart: Chart) -> None:
        super().__init__()
        self._look, self._chart = look, chart
        self.setFixedHeight(190)
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription(
            "; ".join(self._spoken(b) for b in chart.bars if b.uploaded or b.failed)
        )

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            place, bars = int((event.x() - _AXIS) // self._slot), self._chart.bars
            QToolTip.showText(event.globalPos(), self._spoken(bars[place]) if 0 <= place < len(bars) else "")
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, grid, slot = self._look, self._chart.grid, self._slot
        floor, width = self.height() - _LINE, min(slot * 0.68, _WIDEST_BAR)
        unit = (floor - _LINE) / grid[-1]
        with QPainter(self) as painter:
            painter.setFont(font(SMALL_PX))
            for value in grid:
                y = floor - value * unit
                painter.setPen(look.colour("line"))
                painter.drawLine(QPointF(_AXIS, y), QPointF(self.width(), y))
                painter.setPen(look.colour("muted"))
                painter.drawText(QRectF(0, y - _LINE / 2, _AXIS - GAP, _LINE), _RIGHT, f"{value:,}")
            for place, bar in enumerate(self._chart.bars):
                left, top = _AXIS + place * slot, float(floor)
                for clips, failed in ((bar.uploaded, False), (bar.failed, True)):
                    height = _length(clips, unit)
                    top -= height
                    _fill(painter, look, QRectF(left + (slot - width) / 2, top, width, height), failed=failed)
                painter.setPen(look.colour("muted"))
                painter.drawText(QRectF(left, floor, slot, _LINE), _CENTRE, bar.label)
                total = f"{bar.uploaded + bar.failed:,}"
                if top < floor and painter.fontMetrics().horizontalAdvance(total) <= slot:
                    painter.setPen(look.colour("text"))
                    painter.drawText(QRectF(left, top - _LINE, slot, _LINE), _CENTRE, total)

    @property
    def _slot(self) -> float:
        return max(1, self.width() - _AXIS) / len(self._chart.bars)

    def _spoken(self, bar: Bar) -> str:
        uploaded, failed = self._chart.legend
        return f"{bar.name} · {uploaded}: {bar.uploaded:,} · {failed}: {bar.failed:,}"


class Meter(QWidget):
    """One lying bar, which is full at `largest`. Its numbers stand beside it as text."""

    def __init__(self, look: Look, uploaded: int, failed: int, largest: int, width: int) -> None:
        super().__init__()
        self._look, self._uploaded, self._failed, self._largest = look, uploaded, failed, largest
        self.setFixedSize(width, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        unit = self.width() / self._largest
        failed = _length(self._failed, unit)
        uploaded = min(_length(self._uploaded, unit), self.width() - failed)
        with QPainter(self) as painter:
            _fill(painter, self._look, QRectF(0, 0, uploaded, self.height()), failed=False)
            _fill(painter, self._look, QRectF(uploaded, 0, failed, self.height()), failed=True)
