"""A picture that can be pressed."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton

from clipferry.gui.common.theme import SMALL_PX, Look, font

_RING, _RADIUS, _CAPTION = 4, 8, 24


class Tile(QAbstractButton):
    """Shaped like a thumbnail, wide or upright, with a ring while it is the chosen one."""

    def __init__(self, look: Look, long_side: int, *, captioned: bool = False, upright: bool = False) -> None:
        super().__init__()
        self._look = look
        self._long_side, self._is_captioned = long_side, captioned
        self._jpeg: bytes | None = None
        self._pixmap = QPixmap()
        self._caption = ""
        self.set_upright(upright)
        self.setAccessibleName(look.words("Thumbnail"))
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_upright(self, upright: bool) -> None:
        """Call it before `show_picture`, which scales the picture to fit."""
        sides = self._long_side, round(self._long_side * 9 / 16)
        width, height = reversed(sides) if upright else sides
        self._box = QRectF(_RING, _RING, width, height)
        self.setFixedSize(width + 2 * _RING, height + 2 * _RING + self._is_captioned * _CAPTION)

    def show_picture(self, name: str, jpeg: bytes | None, *, is_chosen: bool = False) -> None:
        self._caption = name
        self.setAccessibleName(name)
        self.setChecked(is_chosen)
        if jpeg != self._jpeg:
            self._jpeg, self._pixmap = jpeg, QPixmap()
            if jpeg and self._pixmap.loadFromData(jpeg):
                ratio = self.devicePixelRatioF()
                self._pixmap = self._pixmap.scaled(
                    (self._box.size() * ratio).toSize(),
                    Qt.AspectRatioMode.KeepAspectRatio,
                    Qt.TransformationMode.SmoothTransformation,
                )
                self._pixmap.setDevicePixelRatio(ratio)
        self.update()

    def nextCheckState(self) -> None:
        """Only `show_picture` says which one is chosen."""

    def paintEvent(self, event: QPaintEvent) -> None:
        look, box = self._look, self._box
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked() or self.hasFocus():
                painter.setPen(QPen(look.colour("text" if self.hasFocus() else "info"), 3))
                painter.drawRoundedRect(box.adjusted(-2.5, -2.5, 2.5, 2.5), _RADIUS + 2, _RADIUS + 2)
            painter.setPen(look.colour("info" if self.isChecked() else "muted"))
            painter.setFont(font(SMALL_PX, strong=self.isChecked()))
            caption = QRectF(0, box.bottom() + _RING, self.width(), _CAPTION)
            painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, self._caption)
            rounded = QPainterPath()
            rounded.addRoundedRect(box, _RADIUS, _RADIUS)
            painter.fillPath(rounded, look.colour("line"))
            painter.setClipPath(rounded)
            shown = look.icon("image-outline", "muted").pixmap(28) if self._pixmap.isNull() else self._pixmap
            place = QRectF(box.topLeft(), shown.deviceIndependentSize())
            place.moveCenter(box.center())
            painter.drawPixmap(place.topLeft(), shown)
