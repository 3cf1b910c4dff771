"""A bar for each hour of the day."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import SMALL_PX, Look, font

_LABEL, _GAP, _RADIUS = 22, 3, 3


class HourChart(QWidget):
    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self._look = look
        self._counts: Sequence[int] = ()
        self._best: Collection[int] = ()
        self.setAccessibleName(name)
        self.setMinimumHeight(120)

    def show_counts(self, counts: Sequence[int], best: Collection[int]) -> None:
        self._counts, self._best = counts, best
        self.setAccessibleDescription(", ".join(f"{hour:02}:00 {n}" for hour, n in enumerate(counts) if n))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, floor, centre = self._look, self.height() - _LABEL, Qt.AlignmentFlag.AlignCenter
        width, most = self.width() / 24, max((*self._counts, 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for hour, count in enumerate(self._counts):
                is_best, left = hour in self._best, hour * width
                top = floor - max(2, (floor - _LABEL) * count / most)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(look.colour("accent" if is_best else "edge"))
                painter.drawRoundedRect(
                    QRectF(left + _GAP, top, width - 2 * _GAP, floor - top), _RADIUS, _RADIUS
                )
                painter.setPen(look.colour("info" if is_best else "muted"))
                painter.setFont(font(SMALL_PX, strong=is_best))
                painter.drawText(QRectF(left, floor, width, _LABEL), centre, f"{hour:02}")
                if count:
                    painter.drawText(QRectF(left, top - _LABEL, width, _LABEL), centre, f"{count:,}")
