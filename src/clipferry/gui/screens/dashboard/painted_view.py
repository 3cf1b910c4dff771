"""A widget that draws one value, and the strokes that such widgets share."""

from abc import abstractmethod
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.theme import BODY_PX, SMALL_PX, Look, font

T = TypeVar("T")
LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight


class Brush:
    def __init__(self, painter: QPainter, look: Look) -> None:
        self.painter, self.look = painter, look
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def write(
        self,
        box: QRectF,
        text: str,
        token: str = "text",
        pixels: int = BODY_PX,
        side: Qt.AlignmentFlag = LEFT,
        *,
        strong: bool = False,
    ) -> int:
        """One line, cut short where it must be. Returns its width."""
        self.painter.setFont(font(pixels, strong=strong))
        self.painter.setPen(self.look.colour(token))
        shown = self.painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        # Stacked Thai marks rise above the line's box.
        flags = Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine
        self.painter.drawText(box, int(side | Qt.AlignmentFlag.AlignVCenter) | int(flags), shown)
        return self.painter.fontMetrics().horizontalAdvance(shown)

    def slab(self, box: QRectF, token: str, radius: float) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(self.look.colour(token))
        self.painter.drawRoundedRect(box, radius, radius)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def bar(self, box: QRectF, share: float, tone: Tone) -> None:
        self.slab(box, "plain_soft", box.height() / 2)
        if share > 0:
            filled = QRectF(box)
            filled.setWidth(max(box.height(), box.width() * min(1, share)))
            self.slab(filled, tone, box.height() / 2)

    def sign(self, left: float, middle: float, icon: str, token: str, size: int) -> None:
        box = QRect(round(left), round(middle - size / 2), size, size)
        self.look.icon(icon, token).paint(self.painter, box)

    def pill(self, box: QRectF, text: str, icon: str, tone: Tone) -> None:
        self.slab(box, f"{tone}_soft", box.height() / 2)
        self.sign(box.left() + 8, box.center().y(), icon, tone, 16)
        self.write(box.adjusted(28, 0, -4, 0), text, tone, SMALL_PX, strong=True)

    def rule(self, box: QRectF) -> None:
        self.painter.fillRect(QRectF(box.left(), box.top(), box.width(), 1), self.look.colour("line"))


class Painted(QWidget, Generic[T]):
    """It is drawn again only when its value is another."""

    HEIGHT: int

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._value: T | None = None
        self.setFixedHeight(self.HEIGHT)

    def show_value(self, value: T) -> None:
        if value != self._value:
            self._value = value
            self.setAccessibleName(self.spoken(value))
            self.update()

    @abstractmethod
    def spoken(self, value: T) -> str: ...

    @abstractmethod
    def draw(self, brush: Brush, box: QRectF, value: T) -> None: ...

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._value is not None:
            with QPainter(self) as painter:
                self.draw(Brush(painter, self._look), QRectF(self.rect()), self._value)
