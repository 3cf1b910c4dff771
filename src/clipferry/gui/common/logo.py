"""The brand's logo as an icon."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QImageReader, QPainter, QPixmap

from clipferry.bundle import bundled

_SIDE = 256


def logo_icon(file: Path | None) -> QIcon:
    picture = _squared(file) if file else QImage()
    if picture.isNull():
        picture = _squared(bundled("resources") / "icon.svg")
    return QIcon(QPixmap.fromImage(picture))


@lru_cache(maxsize=2)
def _squared(file: Path) -> QImage:
    """A logo of another shape is centred, never stretched."""
    reader = QImageReader(str(file))
    reader.setDecideFormatFromContent(file.suffix.lower() != ".svg")
    reader.setAutoTransform(True)
    reader.setScaledSize(reader.size().scaled(QSize(_SIDE, _SIDE), Qt.AspectRatioMode.KeepAspectRatio))
    if (picture := reader.read()).isNull():
        return picture
    square = QImage(_SIDE, _SIDE, QImage.Format.Format_ARGB32_Premultiplied)
    square.fill(Qt.GlobalColor.transparent)
    with QPainter(square) as painter:
        painter.drawImage((_SIDE - picture.width()) // 2, (_SIDE - picture.height()) // 2, picture)
    return square
