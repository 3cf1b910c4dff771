from PySide6.QtCore import QPointF
from PySide6.QtGui import QDragEnterEvent


def drag_enter_event(point, *how):
    """Older Qt takes only a QPoint, which newer Qt deprecates."""
    try:
        return QDragEnterEvent(QPointF(point), *how)
    except TypeError:
        return QDragEnterEvent(point, *how)
