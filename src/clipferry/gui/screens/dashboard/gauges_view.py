"""The Dashboard's numbers, drawn. Each also says its value in words."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QAbstractButton

from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.theme import GAP, SMALL_PX, Look
from clipferry.gui.screens.dashboard.display_values import Count, Gauge, Graph
from clipferry.gui.screens.dashboard.painted_view import CENTRE, LEFT, RIGHT, Brush, Painted

_AXIS, _LINE = 72, 22
_TOP, _TURN = 90 * 16, 360 * 16


class CountTile(QAbstractButton):
    def __init__(self, look: Look, count: Count) -> None:
        super().__init__()
        self._look, self._count = look, count
        self.setFixedHeight(72)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setToolTip(look.words("Open the queue"))
        self.setAccessibleName(f"{count.name}: {count.number}")

    def show_value(self, count: Count) -> None:
        if count != self._count:
            self._count = count
            self.setAccessibleName(f"{count.name}: {count.number}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        count, box = self._count, QRectF(self.rect())
        is_urgent = count.tone is Tone.ERROR
        edge = "info" if self.hasFocus() or self.underMouse() else "error" if is_urgent else "line"
        rim = 2 if self.hasFocus() else 1
        with QPainter(self) as painter:
            brush = Brush(painter, self._look)
            brush.slab(box, edge, 12)
            brush.slab(box.adjusted(rim, rim, -rim, -rim), "error_soft" if is_urgent else "card", 12 - rim)
            room = box.width() - 24
            brush.write(QRectF(14, 8, room, _LINE), count.name, "error" if is_urgent else "muted", 14)
            pixels = 26 if len(count.number) < 6 else 19
            brush.write(QRectF(14, 30, room - 32, 34), count.number, pixels=pixels, strong=True)
            brush.slab(QRectF(box.right() - 42, 32, 30, 30), f"{count.tone}_soft", 9)
            brush.sign(box.right() - 37, 47, count.icon, count.tone, 20)


class GaugeBar(Painted[Gauge]):
    HEIGHT = 34

    def spoken(self, value: Gauge) -> str:
        return f"{value.name}: {value.text}"

    def draw(self, brush: Brush, box: QRectF, value: Gauge) -> None:
        line, token = QRectF(0, 0, box.width(), _LINE), "text" if value.tone is Tone.INFO else value.tone
        taken = brush.write(line, value.text, token, 14, RIGHT, strong=True)
        brush.write(line.adjusted(0, 0, -taken - GAP, 0), value.name, "muted", 14)
        brush.bar(QRectF(0, _LINE + 3, box.width(), 6), value.share, value.tone)


class Ring(GaugeBar):
    HEIGHT = 84

    def draw(self, brush: Brush, box: QRectF, value: Gauge) -> None:
        circle = box.adjusted(5, 5, -5, -5)
        for token, share in (("plain_soft", 1), (value.tone, value.share)):
            brush.painter.setPen(QPen(brush.look.colour(token), 8, c=Qt.PenCapStyle.RoundCap))
            brush.painter.drawArc(circle, _TOP, -round(_TURN * share))
        brush.write(box, value.text, pixels=18, side=CENTRE, strong=True)


class SpeedGraph(Painted[Graph]):
    HEIGHT = 136

    def spoken(self, value: Graph) -> str:
        return f"{self._look.words('Upload speed')}. {value.spoken}"

    def draw(self, brush: Brush, box: QRectF, value: Graph) -> None:
        plot = box.adjusted(_AXIS, _LINE / 2, -6, -_LINE)
        for number, level in enumerate(value.levels):
            y = round(plot.bottom() - plot.height() * number / (len(value.levels) - 1))
            brush.rule(QRectF(plot.left(), y, plot.width(), 1))
            brush.write(QRectF(0, y - _LINE / 2, _AXIS - GAP, _LINE), level, "muted", 12, RIGHT)
        below = QRectF(plot.left(), plot.bottom() + 4, plot.width(), _LINE - 4)
        for time, side in zip(value.times, (LEFT, RIGHT), strict=True):
            brush.write(below, time, "muted", SMALL_PX, side)
        if any(value.heights):
            _draw_curve(brush, plot, value.heights)


def _draw_curve(brush: Brush, plot: QRectF, heights: tuple[float, ...]) -> None:
    painter, stride = brush.painter, plot.width() / (len(heights) - 1)
    points = [
        QPointF(plot.left() + place * stride, plot.bottom() - height * plot.height())
        for place, height in enumerate(heights)
    ]
    fade = QLinearGradient(plot.topLeft(), plot.bottomLeft())
    for stop, alpha in ((0, 120), (1, 14)):
        colour = brush.look.colour("accent")
        colour.setAlpha(alpha)
        fade.setColorAt(stop, colour)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fade)
    painter.drawPolygon(QPolygonF([plot.bottomLeft(), *points, plot.bottomRight()]))
    painter.setPen(QPen(brush.look.colour("info"), 2, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolyline(QPolygonF(points))
    painter.setBrush(brush.look.colour("card"))
    painter.drawEllipse(points[-1], 4, 4)
