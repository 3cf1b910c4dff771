"""A sheet of figures that sorts by the heading pressed."""

from html import escape
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from clipferry.gui.common.display_values import TableData
from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import SMALL_PX, Look

_TOP = QModelIndex()
_ROLE = Qt.ItemDataRole
_LINE_HEIGHT, _NARROWEST = 38, 88
_ROWS_MEASURED = 40
_STYLE = """
QTableView {{ background: transparent; border: 2px solid transparent; border-radius: 8px; outline: none; }}
QTableView:focus {{ border-color: {info}; }}
QTableView::item {{ border-bottom: 1px solid {line}; padding: 0 10px; }}
QTableView::item:selected {{ background: {info_soft}; color: {text}; }}
QHeaderView {{ background: transparent; }}
QHeaderView::section {{ background: transparent; color: {muted}; font-size: {size}px; border: none;
    border-bottom: 1px solid {edge}; padding: 4px 10px; }}
"""


class SortableTable(QTableView):
    opened = Signal(str)
    """A row was pressed. With what its first cell `opens`."""

    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self._lines = _Lines(self)
        self._shown: TableData | None = None
        self.setModel(self._lines)
        self.setAccessibleName(name)
        self.setStyleSheet(_STYLE.format(**look.colours, size=SMALL_PX))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_LINE_HEIGHT)
        self.horizontalHeader().setMinimumSectionSize(_NARROWEST)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(_ROWS_MEASURED)
        self.setSortingEnabled(True)
        self.clicked.connect(self._open)

    def show_sheet(self, sheet: TableData) -> None:
        """New figures under the same headings keep the order that the user chose."""
        if sheet == self._shown:
            return
        header, is_same_table = (
            self.horizontalHeader(),
            self._shown and self._shown.headings == sheet.headings,
        )
        self._shown = sheet
        self._lines.show(sheet)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.resizeColumnsToContents()
        header.setSectionResizeMode(sheet.worded - 1, QHeaderView.ResizeMode.Stretch)
        if is_same_table:
            self._lines.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        else:
            header.setSortIndicator(-1, Qt.SortOrder.DescendingOrder)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and self._open(self.currentIndex())):
            super().keyPressEvent(event)

    def _open(self, index: QModelIndex) -> bool:
        if target := index.siblingAtColumn(0).data(_ROLE.UserRole):
            self.opened.emit(target)
        return bool(target)


class _Lines(QAbstractTableModel):
    _sheet = TableData((), [], "")

    def show(self, sheet: TableData) -> None:
        self.beginResetModel()
        self._sheet = sheet
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._sheet.lines)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._sheet.headings)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        text, _rank, opens = self._sheet.lines[index.row()][index.column()]
        if role == _ROLE.UserRole:
            return opens
        if role == _ROLE.ToolTipRole and index.column() == self._sheet.worded - 1:
            return f"<p>{escape(text)}</p>"
        return _shown(text, index.column() >= self._sheet.worded, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == _ROLE.InitialSortOrderRole and section:
            return Qt.SortOrder.DescendingOrder.value
        return _shown(self._sheet.headings[section], section >= self._sheet.worded, role)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if column >= 0:
            is_descending = order is Qt.SortOrder.DescendingOrder
            lines = sorted(self._sheet.lines, key=lambda line: line[column].rank, reverse=is_descending)
            self.show(self._sheet._replace(lines=lines))


def _shown(text: str, is_figure: bool, role: int) -> object:
    if role == _ROLE.TextAlignmentRole:
        side = Qt.AlignmentFlag.AlignRight if is_figure else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter
    return text if role == _ROLE.DisplayRole else None
