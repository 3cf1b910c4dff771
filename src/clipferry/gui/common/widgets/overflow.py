"""A box that scrolls only once its content cannot shrink any further."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea


class _Inside(QFrame):
    def heightForWidth(self, width: int) -> int:
        """The least rather than the best, so that a list in it shrinks before the whole scrolls."""
        layout = self.layout()
        return layout.totalMinimumHeightForWidth(width) if layout else -1


class OverflowArea(QScrollArea):
    def __init__(self, content: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self._content = content
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        inside = _Inside()
        inside.setObjectName("inside")
        inside.setLayout(content)
        self.setWidget(inside)

    def minimumSizeHint(self) -> QSize:
        """It never scrolls sideways, so it needs its content's width beside the bar."""
        width = self._content.minimumSize().width() + self.verticalScrollBar().sizeHint().width()
        return QSize(width, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)
