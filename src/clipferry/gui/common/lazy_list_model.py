"""A list model that holds no rows: it asks for each one when it is drawn."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from clipferry.gui.common.display_values import Row

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class LazyListModel(QAbstractListModel):
    def __init__(self, row_at: Callable[[int], Row | None], parent: QObject) -> None:
        super().__init__(parent)
        self.at = row_at
        self.headings: Sequence[int] = ()
        self._count = 0

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.at(index.row()) if role == Qt.ItemDataRole.AccessibleTextRole else None
        return row.spoken if row else None

    def resize(self, count: int, headings: Sequence[int] = ()) -> None:
        """Rows come and go at the end, so that the list keeps its place."""
        self.headings = headings
        if count > self._count:
            self.beginInsertRows(_TOP, self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_TOP, count, self._count - 1)
            self._count = count
            self.endRemoveRows()
        self.redraw()

    def redraw(self) -> None:
        if self._count:
            self.dataChanged.emit(self.index(0), self.index(self._count - 1))
