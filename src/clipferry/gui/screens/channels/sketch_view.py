"""Draws a `Sketch` in the theme's colours, with the number of each instruction beside its control."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import GAP, SMALL_PX, Look, font
from clipferry.gui.screens.channels.cloud_steps import PROJECT_NAME
from clipferry.gui.screens.channels.sketch import Shape, Sketch, SketchPart

WIDTH, HEIGHT = 420, 252
_BAR, _MENU, _ROW, _CONTROL, _BADGE = 38, 108, 33, 26, 22
_CENTRED = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class SketchView(QWidget):
    def __init__(self, look: Look, sketch: Sketch) -> None:
        super().__init__()
        _ = look.words
        self._look, self._sketch = look, sketch
        self.setFixedSize(WIDTH, HEIGHT)
        self.setAccessibleName(_("A sketch of the page “{name}”", name=self._label(sketch.heading)))

    def paintEvent(self, event: QPaintEvent) -> None:
        sketch = self._sketch
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._box(painter, QRectF(0.5, 0.5, WIDTH - 1, HEIGHT - 1), "page", "edge")
            self._draw_bar(painter)
            self._draw_menu(painter)
            left = (_MENU if sketch.menu else 0) + 2 * GAP
            width = WIDTH - left - 2 * GAP
            self._text(
                painter,
                QRectF(left, _BAR + 4, width, _ROW),
                self._label(sketch.heading),
                pixels=16,
                strong=True,
            )
            for line, part in enumerate(sketch.parts, 1):
                self._draw_part(painter, QRectF(left, _BAR + GAP + line * _ROW, width, _CONTROL), part)

    def _label(self, english: str) -> str:
        return self._look.words(english) if self._sketch.is_translated else english

    def _draw_bar(self, painter: QPainter) -> None:
        sketch = self._sketch
        self._text(painter, QRectF(12, 0, 240, _BAR), sketch.site, "muted", strong=True)
        painter.fillRect(QRectF(1, _BAR, WIDTH - 2, 1), self._look.colour("line"))
        if sketch.project_move is not None:
            picker = SketchPart(Shape.FIELD, "", sketch.project_move, PROJECT_NAME)
            self._draw_part(painter, QRectF(_MENU + 2 * GAP, 6, 130, _CONTROL), picker)

    def _draw_menu(self, painter: QPainter) -> None:
        for line, entry in enumerate(self._sketch.menu):
            place = QRectF(6, _BAR + GAP + line * _ROW, _MENU - 6, _CONTROL)
            if is_open := entry == self._sketch.heading:
                self._box(painter, place, "info_soft")
            self._text(painter, place.adjusted(GAP, 0, 0, 0), entry, "info" if is_open else "muted")

    def _draw_part(self, painter: QPainter, line: QRectF, part: SketchPart) -> None:
        _ = self._look.words
        label, place = self._label(part.label), line.adjusted(_BADGE + GAP, 0, 0, 0)
        if part.move:
            badge = QRectF(line.left(), line.center().y() - _BADGE / 2, _BADGE, _BADGE)
            self._box(painter, badge, "band", radius=_BADGE / 2)
            self._text(painter, badge, str(part.move), "on_band", _CENTRED, strong=True)
        match part.shape:
            case Shape.BUTTON:
                painter.setFont(font(SMALL_PX, strong=True))
                place.setWidth(painter.fontMetrics().horizontalAdvance(label) + 3 * GAP)
                self._box(painter, place, "accent")
                self._text(painter, place, label, "on_accent", _CENTRED, strong=True)
            case Shape.FIELD:
                self._box(painter, place, "field", "edge")
                inside = place.adjusted(GAP, 0, -GAP, 0)
                inside.setLeft(self._text(painter, inside, label and f"{label}:  ", "muted"))
                self._text(painter, inside, _(part.value), strong=True)
            case Shape.CHOICE:
                tick = QRectF(place.left(), place.top(), _BADGE, _CONTROL)
                self._look.icon("check-circle", "info").paint(painter, tick.toRect())
                self._text(painter, place.adjusted(_CONTROL, 0, 0, 0), label)
            case Shape.LINK:
                self._text(painter, place, label, "info", strong=True)
            case Shape.TEXT:
                self._text(painter, place, label, "muted")

    def _box(self, painter: QPainter, place: QRectF, fill: str, edge: str = "", radius: float = 6) -> None:
        painter.setPen(QPen(self._look.colour(edge or fill), 1))
        painter.setBrush(self._look.colour(fill))
        painter.drawRoundedRect(place, radius, radius)

    def _text(
        self,
        painter: QPainter,
        place: QRectF,
        text: str,
        colour: str = "text",
        alignment: Qt.AlignmentFlag = _LEFT,
        *,
        pixels: int = SMALL_PX,
        strong: bool = False,
    ) -> float:
        """Returns where the text ends."""
        painter.setFont(font(pixels, strong=strong))
        painter.setPen(self._look.colour(colour))
        metrics = painter.fontMetrics()
        painter.drawText(
            place, alignment, metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(place.width()))
        )
        return place.left() + metrics.horizontalAdvance(text)
