"""The table's cells. It holds no rows: it asks for each one when it is drawn."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from clipferry.gui.common.display_values import Badge
from clipferry.gui.common.lazy_list_model import Index

_TOP = QModelIndex()


class Column(IntEnum):
    PICTURE = 0
    TITLE = 1
    PRODUCT = 2
    CHANNEL = 3
    PUBLISHING = 4


class ClipRow(NamedTuple):
    title: str
    product: str
    channel: str
    publishing: str
    """The publish time, or else the privacy."""
    status: Badge | None
    explanation: str
    """Of the status."""
    is_editable: bool
    is_edited: bool

    def text(self, column: int) -> str:
        """In full, for a tooltip and a screen reader."""
        title = "\n".join(filter(None, (self.title, self.status and self.status.text, self.explanation)))
        return ("", title, self.product, self.channel, self.publishing)[column]


class ClipTableModel(QAbstractTableModel):
    def __init__(
        self,
        row_at: Callable[[int], ClipRow],
        is_editable: Callable[[int], bool],
        headings: Callable[[], Sequence[str]],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._row_at, self._is_editable, self._headings = row_at, is_editable, headings
        self._count = 0
        # Qt asks about every cell several times in one frame.
        self._rows: dict[int, ClipRow] = {}

    def at(self, position: int) -> ClipRow:
        if position not in self._rows:
            self._rows[position] = self._row_at(position)
        return self._rows[position]

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_heading = orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self._headings()[section] if is_heading else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        return self.at(index.row()).text(index.column())

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        is_editable = index.column() == Column.TITLE and self._is_editable(index.row())
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def resize(self, count: int) -> None:
        """Rows come and go at the end, so that the table keeps its place."""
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
        self._rows = {}
        if self._count:
            self.dataChanged.emit(self.index(0, 0), self.index(self._count - 1, len(Column) - 1))
