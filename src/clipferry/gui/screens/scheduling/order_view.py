"""The schedule's preview: each clip beside its time. The times stay put while the clips are dragged."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelection, QItemSelectionModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeView

from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.player import play_clip
from clipferry.gui.common.widgets.small_picture import small_picture
from clipferry.gui.screens.scheduling.schedule_viewmodel import ScheduleViewModel

_TOP = QModelIndex()
_TIME, _CLIP = range(2)
_PICTURE, _LINE_HEIGHT, _TIME_PADDING = QSize(22, 28), 32, 12
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class OrderList(QTreeView):
    def __init__(self, look: Look, model: ScheduleViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._lines = _Lines(look, model, self)
        self.setObjectName("rows")
        self.setAccessibleName(_("The times that the clips get"))
        self.setModel(self._lines)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeView.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(_CLIP, QHeaderView.ResizeMode.Stretch)
        model.order.picture_arrived.connect(self.refresh)

    def refresh(self) -> None:
        if self._model.times:
            # The last is the one that may need its year.
            widest = self.fontMetrics().horizontalAdvance(self._model.time_of(len(self._model.times) - 1))
            self.setColumnWidth(
                _TIME, max(widest + _TIME_PADDING, self.sizeHintForColumn(_TIME)) + _TIME_PADDING
            )
        self.viewport().update()

    def dropEvent(self, event: QDropEvent) -> None:
        point = event.position().toPoint()
        under = self.indexAt(point)
        is_below = point.y() > self.visualRect(under).center().y()
        self._move_selected(under.row() + is_below if under.isValid() else self._lines.rowCount())
        self.stopAutoScroll()
        self.setState(QTreeView.State.NoState)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows, step = self._selected_rows(), _STEPS.get(event.key())
        if rows and step and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._move_selected(
                max(0, rows[0] - 1) if step < 0 else min(rows[-1] + 2, self._lines.rowCount())
            )
        elif event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            clip = self._model.order.clips[self.currentIndex().row()]
            play_clip(self, self._look, clip.video, clip.product_name)
        else:
            super().keyPressEvent(event)

    def _selected_rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedRows())

    def _move_selected(self, before: int) -> None:
        if rows := self._selected_rows():
            self._model.order.move(rows, before)
            first = self._lines.index(before - sum(row < before for row in rows), _TIME)
            self.setCurrentIndex(first)
            moved = QItemSelection(first, self._lines.index(first.row() + len(rows) - 1, _CLIP))
            self.selectionModel().select(moved, QItemSelectionModel.SelectionFlag.ClearAndSelect)


class _Lines(QAbstractTableModel):
    """Words only the lines that are on screen."""

    def __init__(self, look: Look, model: ScheduleViewModel, view: OrderList) -> None:
        super().__init__(view)
        self._model, self._pixel_ratio = model, view.devicePixelRatioF()
        self._no_picture = QPixmap(_PICTURE)
        self._no_picture.fill(look.colour("line"))

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._model.order.clips)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        movable = Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | movable

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        model, row, is_time = self._model, index.row(), index.column() == _TIME
        if role == Qt.ItemDataRole.DisplayRole:
            return model.time_of(row) if is_time else model.order.name(row)
        if role == Qt.ItemDataRole.DecorationRole and not is_time:
            jpeg = model.order.picture(row)
            return small_picture(jpeg, _PICTURE, self._pixel_ratio) if jpeg else self._no_picture
        return QSize(0, _LINE_HEIGHT) if role == Qt.ItemDataRole.SizeHintRole and not is_time else None
