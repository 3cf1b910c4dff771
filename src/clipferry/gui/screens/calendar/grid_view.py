"""The grid of days or hours. It is a table, so arrow keys and screen readers know their way in it."""

from dataclasses import dataclass
from html import escape
from string import Template
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import (
    QCursor,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.player import play_clip
from clipferry.gui.screens.calendar.calendar_viewmodel import CalendarViewModel
from clipferry.gui.screens.calendar.cell_painter import CellPainter, chip_areas, height_for
from clipferry.gui.screens.calendar.date_grid import WEEK
from clipferry.gui.screens.calendar.display_values import CalendarPage, Chip

_TOP = QModelIndex()
_MOST_CHIPS, _EMPTY_ROW, _FIRST_BUSY_HOUR = 3, 28, 7
_PAGE_KEYS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_CELL_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_SELECTING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_HEADERS = Template("""
QHeaderView, QHeaderView::section, QTableCornerButton::section { background: $card; color: $muted;
    border: none; font-size: 14px; }
QHeaderView::section { padding: 1px 6px; }
""")


@dataclass
class _Drag:
    chip: Chip
    area: QRect
    start: QPoint
    now_at: QPoint | None = None
    """None while it is still only a click."""


class CalendarGrid(QTableView):
    def __init__(self, look: Look, model: CalendarViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._cells = _Cells(look, self)
        self._painter = CellPainter(look, model.look_of)
        self._drag: _Drag | None = None
        self.setObjectName("rows")
        self.setAccessibleName(_("Calendar"))
        self.setModel(self._cells)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        for corner in self.findChildren(QAbstractButton):
            corner.setAccessibleName(_("Calendar"))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setStyleSheet(_HEADERS.substitute(look.colours))
        model.pictures.arrived.connect(self._redraw)
        model.selection.changed.connect(self._redraw)

    def show_sheet(self, sheet: CalendarPage) -> None:
        before = self._cells.sheet
        is_new_page = before is None or before.page.places != sheet.page.places
        self._cells.show(sheet, reset=is_new_page)
        self.verticalHeader().setVisible(bool(sheet.hours))
        self._fit_rows()
        if is_new_page:
            busy = (position // WEEK for position, cell in enumerate(sheet.cells) if cell.total)
            day = sheet.page.days.index(sheet.page.day)
            place = (next(busy, _FIRST_BUSY_HOUR), day) if sheet.hours else divmod(day, WEEK)
            self.setCurrentIndex(current := self._cells.index(*place))
            self.updateGeometries()
            self.scrollTo(current, QTableView.ScrollHint.PositionAtTop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Each row is as tall as its clips need, and spare room is shared out."""
        if not (sheet := self._cells.sheet):
            return
        rows = [sheet.cells[first : first + WEEK] for first in range(0, len(sheet.cells), WEEK)]
        needed = [
            max(height_for(cell, _MOST_CHIPS) if cell.total else _EMPTY_ROW for cell in row) for row in rows
        ]
        spare = max(0, self.viewport().height() - sum(needed)) // len(rows)
        for number, height in enumerate(needed):
            self.setRowHeight(number, height + spare)

    def area_of(self, position: int) -> QRect:
        return self.visualRect(self._cells.index(*divmod(position, WEEK)))

    def paint_cell(self, painter: QPainter, area: QRect, index: Index) -> None:
        if self._drag and self._drag.now_at:
            is_marked = self.indexAt(self._drag.now_at) == index
        else:
            is_marked = self.hasFocus() and self.currentIndex() == index
        if sheet := self._cells.sheet:
            self._painter.cell(painter, sheet.cells[_position(index)], area, is_marked=is_marked)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (drag := self._drag) and drag.now_at:
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._painter.chip(painter, drag.chip, drag.area.translated(drag.now_at - drag.start))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self._model.point_at(_position(current))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, position, selection = event.key(), _position(self.currentIndex()), self._model.selection
        if key == Qt.Key.Key_Escape:
            (self._end_drag if self._drag else selection.end)()
        elif key in _PAGE_KEYS:
            self._model.turn(_PAGE_KEYS[key])
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            selection.take_all_ahead()
        elif key not in _CELL_KEYS or position < 0:
            super().keyPressEvent(event)
        elif event.modifiers() & _SELECTING:
            self._model.select_cell(position)
        elif key == Qt.Key.Key_Space:
            self._play(position)
        else:
            self._model.open_cell(position)

    def _play(self, position: int) -> None:
        """The clip under the pointer, else the first of that cell."""
        chips = self._cells.sheet.cells[position].chips if self._cells.sheet else ()
        pointed = self._under(self.viewport().mapFromGlobal(QCursor.pos()))[0] if self.underMouse() else None
        if chip := pointed or next(iter(chips), None):
            play_clip(self, self._look, chip.entry.video, chip.entry.title)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, selection = event.position().toPoint(), self._model.selection
        index = self.indexAt(point)
        if event.button() is not Qt.MouseButton.LeftButton or not index.isValid():
            return
        chip, area = self._under(point)
        # Scrolling a half-hidden row into view would move the chip from under the pointer.
        self.setAutoScroll(False)
        self.setCurrentIndex(index)
        self.setAutoScroll(True)
        is_selecting = selection.is_on or event.modifiers() & _SELECTING
        if chip and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            selection.extend_to(chip.entry)
        elif chip and is_selecting:
            selection.toggle(chip.entry)
        elif chip and area:
            self._drag = _Drag(chip, area, point)
        elif area:
            self._model.open_cell(_position(index))
        elif is_selecting:
            self._model.select_cell(_position(index))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # On a chip, the first of the two clicks has opened it already.
        if self._model.selection.is_on:
            self.mousePressEvent(event)
        elif self._under(event.position().toPoint())[1] is None and self.currentIndex().isValid():
            self._model.open_cell(_position(self.currentIndex()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, drag = event.position().toPoint(), self._drag
        if drag and (
            drag.now_at or (point - drag.start).manhattanLength() >= QApplication.startDragDistance()
        ):
            drag.now_at = point
            beyond = min(0, point.y()) + max(0, point.y() - self.viewport().height())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + beyond)
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, drag = event.position().toPoint(), self._drag
        self._end_drag()
        if drag and not drag.now_at:
            self._model.open_clip(drag.chip)
        elif drag and self.viewport().rect().contains(point) and (index := self.indexAt(point)).isValid():
            self._model.drop(drag.chip, _position(index), self._under(point)[0])

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (chip := self._under(event.pos())[0]):
            QToolTip.showText(
                event.globalPos(),
                f"<p style='white-space: pre-wrap'>{escape(self._model.describe(chip))}</p>",
                self,
            )
            return True
        return super().viewportEvent(event)

    def _under(self, point: QPoint) -> tuple[Chip | None, QRect | None]:
        """A chip and its area, or only the area of the line that counts the rest."""
        index, sheet = self.indexAt(point), self._cells.sheet
        if not (sheet and index.isValid()):
            return None, None
        chips, rest = chip_areas(sheet.cells[_position(index)], self.visualRect(index))
        lines = (*chips, (None, rest))
        return next(((chip, area) for chip, area in lines if area and area.contains(point)), (None, None))

    def _redraw(self) -> None:
        self.viewport().update()

    def _end_drag(self) -> None:
        self._drag = None
        self.viewport().unsetCursor()
        self.viewport().update()


def _position(index: Index) -> int:
    return index.row() * WEEK + index.column()


class _Delegate(QStyledItemDelegate):
    def __init__(self, grid: CalendarGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        self._grid.paint_cell(painter, option.rect, index)
        painter.restore()


class _Cells(QAbstractTableModel):
    def __init__(self, look: Look, parent: CalendarGrid) -> None:
        super().__init__(parent)
        self._words = look.words
        self.sheet: CalendarPage | None = None

    def show(self, sheet: CalendarPage, *, reset: bool) -> None:
        if reset:
            self.beginResetModel()
            self.sheet = sheet
            self.endResetModel()
        elif sheet != self.sheet:
            self.sheet = sheet
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, WEEK - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, WEEK - 1)

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.sheet.cells) // WEEK if self.sheet and not parent.isValid() else 0

    def columnCount(self, parent: Index = _TOP) -> int:
        return WEEK if self.sheet and not parent.isValid() else 0

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not self.sheet or role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        cell, _ = self.sheet.cells[_position(index)], self._words
        count = _.plural("{count} clip", "{count} clips", cell.total)
        return ", ".join(filter(None, (cell.name, cell.campaign, count, *(c.spoken for c in cell.chips))))

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if not self.sheet or role != Qt.ItemDataRole.DisplayRole:
            return None
        names = self.sheet.columns if orientation is Qt.Orientation.Horizontal else self.sheet.hours
        return names[section] if section < len(names) else None
