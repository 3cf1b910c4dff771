"""The table of clips, with a spreadsheet's keys, and rows that can be dragged."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.player import play_clip
from clipferry.gui.screens.paste.paste_view import is_paste
from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
from clipferry.gui.screens.upload.table.table_cells_view import CellDelegate
from clipferry.gui.screens.upload.table.table_model import Column
from clipferry.gui.screens.upload.table.table_viewmodel import TableViewModel

_ROW_HEIGHT = 30
_SCROLL_EVERY_MS = 40
_WIDTHS = {Column.PICTURE: 50, Column.PRODUCT: 140, Column.CHANNEL: 110, Column.PUBLISHING: 128}
_NARROWEST_TITLE = 300
# What the same keys type on the Thai (Kedmanee) layout.
_LATIN_OF_THAI = {ord(thai): ord(latin) for thai, latin in zip("แอกผั", "CVDZY", strict=True)}

_Command = tuple[str, tuple[str, ...], Callable[[], object]]
"""Its label, its keys, and what it does."""


class ClipTable(QTableView):
    def __init__(self, look: Look, table: TableViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._table = look, table
        self._grabbed_at: QPoint | None = None
        self._drop_before: int | None = None
        self._pointer_y = 0
        self._commands = self._list_commands()
        self._keys = {QKeySequence(key): run for _label, keys, run in self._commands for key in keys}
        self.setObjectName("rows")
        self.setAccessibleName(_("Clips to upload"))
        self.setModel(table.rows)
        self.setSelectionModel(table.selection)
        self.setItemDelegate(cells := CellDelegate(look, table, self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.AnyKeyPressed)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        # It would ask about every row of a long selection at each redraw.
        header.setSelectionModel(QItemSelectionModel(table.rows, header))
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(Column.TITLE, QHeaderView.ResizeMode.Stretch)
        for column, width in _WIDTHS.items():
            self.setColumnWidth(column, width)
        self._edge_scroll = QTimer(self, interval=_SCROLL_EVERY_MS)
        self._edge_scroll.timeout.connect(self._scroll_towards_pointer)
        cells.stepped.connect(self._step)

    def fit_columns(self) -> None:
        """The title keeps its room: the product gives way, since the pane beside the table names it."""
        has_channels = self._table.has_channel_column
        others = sum(_WIDTHS.values()) - (0 if has_channels else _WIDTHS[Column.CHANNEL])
        self.setColumnHidden(Column.CHANNEL, not has_channels)
        self.setColumnHidden(Column.PRODUCT, self.width() - others < _NARROWEST_TITLE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_columns()
        super().resizeEvent(event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._bound(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_paste(event) and PasteViewModel.has_link(QApplication.clipboard().text()):
            # Shopee's share texts are no titles. The window makes products of them.
            event.ignore()
            return
        if run := self._bound(event):
            run()
            return
        if self.currentIndex().column() != Column.TITLE and self._table.current:
            self.selectionModel().setCurrentIndex(self._title(), QItemSelectionModel.SelectionFlag.NoUpdate)
        if event.key() not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Typing is for titles. On a posted clip it does nothing."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Dragging over titles selects them, as in a spreadsheet. Any other cell is a handle."""
        index = self.indexAt(at := event.position().toPoint())
        is_handle = 0 <= index.row() < self._table.movable_rows and index.column() != Column.TITLE
        is_plain = event.button() is Qt.MouseButton.LeftButton and not event.modifiers()
        self._grabbed_at = at if is_handle and is_plain else None
        # Qt would drop the rest of the selection, which is about to be dragged along.
        if self._grabbed_at is None or not self.selectionModel().isSelected(index):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._grabbed_at is None:
            super().mouseMoveEvent(event)
        elif (at - self._grabbed_at).manhattanLength() >= QApplication.startDragDistance():
            self._pointer_y, self._drop_before = at.y(), self._gap_at(at.y())
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()
            self._edge_scroll.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        before, grabbed_at = self._drop_before, self._grabbed_at
        self._drop_before = self._grabbed_at = None
        self._edge_scroll.stop()
        self.viewport().unsetCursor()
        self.viewport().update()
        if before is not None:
            self._table.move_selected(before)
            return
        super().mouseReleaseEvent(event)
        if grabbed_at is not None and (index := self.indexAt(grabbed_at)).isValid():
            self._table.select(index.row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.indexAt(event.position().toPoint()).column() == Column.PICTURE:
            self._play()
        else:
            super().mouseDoubleClickEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._table.current:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for label, keys, run in self._commands:
                menu.addAction(f"{label}\t{_written(keys)}", run)
            menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _ = self._look.words
        with QPainter(self.viewport()) as painter:
            if self._drop_before is not None:
                top = self._drop_before * _ROW_HEIGHT - self.verticalOffset()
                painter.fillRect(0, max(0, top - 2), self.width(), 3, self._look.colour("info"))
            if not self.model().rowCount():
                painter.setPen(self._look.colour("muted"))
                text = _("No new clips: all of these are posted or queued.")
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)

    def _list_commands(self) -> list[_Command]:
        _, table, clipboard = self._look.words, self._table, QApplication.clipboard()
        return [
            (_("Play"), ("Space",), self._play),
            (_("Edit the title"), ("Return", "Enter", "F2"), self._edit_title),
            (_("Copy titles"), ("Ctrl+C",), lambda: clipboard.setText(table.copied_titles())),
            (_("Paste titles"), ("Ctrl+V",), lambda: table.paste_titles(clipboard.text())),
            (_("Fill the title down"), ("Ctrl+D",), table.fill_down),
            (_("Use the template's title"), ("Backspace",), table.reset_titles),
            (_("Move up"), ("Alt+Up",), partial(table.nudge_selected, -1)),
            (_("Move down"), ("Alt+Down",), partial(table.nudge_selected, 1)),
            (_("Remove from the list"), ("Delete",), table.remove_selected),
            (_("Undo"), ("Ctrl+Z",), table.edits.undo),
            (_("Redo"), ("Ctrl+Y", "Ctrl+Shift+Z"), table.edits.redo),
        ]

    def _bound(self, event: QKeyEvent) -> Callable[[], object] | None:
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return self._keys.get(QKeySequence(_LATIN_OF_THAI.get(event.key(), event.key()) | modifiers.value))

    def _gap_at(self, y: int) -> int:
        return min(max(round((y + self.verticalOffset()) / _ROW_HEIGHT), 0), self._table.movable_rows)

    def _scroll_towards_pointer(self) -> None:
        """The further a dragged row is past the edge, the faster."""
        y, bar = self._pointer_y, self.verticalScrollBar()
        margin = _ROW_HEIGHT // 2
        bar.setValue(bar.value() + min(y - margin, 0) + max(y + margin - self.viewport().height(), 0))
        self._drop_before = self._gap_at(y)
        self.viewport().update()

    def _title(self) -> Index:
        return self.currentIndex().siblingAtColumn(Column.TITLE)

    def _edit_title(self) -> None:
        self.setCurrentIndex(self._title())
        if self._title().flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(self._title())

    def _step(self, rows: int, keeps_editing: bool) -> None:
        if 0 <= (position := self.currentIndex().row() + rows) < self.model().rowCount():
            self._table.select(position)
            if keeps_editing:
                self._edit_title()

    def _play(self) -> None:
        if self._table.current:
            position = self.currentIndex().row()
            play_clip(self, self._look, self._table.path_at(position), self._table.rows.at(position).title)


def _written(keys: tuple[str, ...]) -> str:
    return QKeySequence(keys[0]).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")
