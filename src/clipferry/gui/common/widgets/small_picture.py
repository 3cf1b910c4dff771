"""A clip's picture at the size of an icon."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPixmap, QPixmapCache


def small_picture(jpeg: bytes, size: QSize, pixel_ratio: float) -> QPixmap:
    """Cropped to fill `size`. Cached, since a list is painted far more often than its pictures change."""
    size = size * pixel_ratio
    key, picture = f"small {hash(jpeg)} {size.width()}x{size.height()}", QPixmap()
    if not QPixmapCache.find(key, picture):
        picture.loadFromData(jpeg)
        picture = picture.scaled(
            size, Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
        )
        middle = QRect(0, 0, size.width(), size.height())
        middle.moveCenter(picture.rect().center())
        picture = picture.copy(middle)
        picture.setDevicePixelRatio(pixel_ratio)
        QPixmapCache.insert(key, picture)
    return picture
