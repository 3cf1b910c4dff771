"""The grid of upright pictures. A band above them joins the clips that were filmed together."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QItemSelectionModel, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import SMALL_PX, Look, font
from clipferry.gui.common.widgets.clip_list import decoded
from clipferry.gui.common.widgets.player import play_clip
from clipferry.gui.screens.sorting.clip_grid_model import ClipGridModel, ClipTile

_NARROWEST, _PICTURE_SHAPE = 128, 1.5
_BAND, _CAPTION, _INSET, _MARK = 28, 26, 5, 26
_TILES_KEPT = 60
_SHADE = QColor(0, 0, 0, 160)
_Key, _Modifier = Qt.Key, Qt.KeyboardModifier


def _picture_area(cell: QRect) -> QRect:
    return cell.adjusted(_INSET, _BAND + 4, -_INSET, -_CAPTION - 4)


def _tick_area(cell: QRect) -> QRect:
    return QRect(_picture_area(cell).topLeft() + QPoint(5, 5), QSize(_MARK, _MARK))


def _play_area(cell: QRect) -> QRect:
    return QRect(_picture_area(cell).bottomLeft() + QPoint(5, -_MARK - 4), QSize(_MARK, _MARK))


class ClipGrid(QListView):
    """Selects as a file browser does. The band selects its group, and a tick adds one clip."""

    typed = Signal(str)
    """With the letter that begins a search."""

    def __init__(self, look: Look, model: ClipGridModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._is_own_press = False
        self.setObjectName("rows")
        self.setStyleSheet("#rows:focus { border-color: transparent; }")
        self.setAccessibleName(_("Clips to sort"))
        self.setModel(model)
        self.setSelectionModel(model.selection)
        self.setItemDelegate(_TilePainter(look, model, self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        model.picture_arrived.connect(self._redraw)
        # The band of a group shows the selection of other tiles too.
        model.selection.selectionChanged.connect(self._redraw)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.viewport().width() - _INSET
        width = room // max(1, room // _NARROWEST)
        self.setGridSize(QSize(width, round(width * _PICTURE_SHAPE) + _BAND + _CAPTION))
        super().resizeEvent(event)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(_BAND)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index, self._is_own_press = self.indexAt(at), True
        cell = self.visualRect(index)
        if event.button() is not Qt.MouseButton.LeftButton or not cell.contains(at):
            self._is_own_press = False
        elif at.y() < cell.top() + _BAND:
            self._model.toggle_group(index.row(), adding=bool(event.modifiers()))
        elif _tick_area(cell).contains(at):
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.Toggle)
        elif _play_area(cell).contains(at):
            self._play(index)
        else:
            self._is_own_press = False
        if not self._is_own_press:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._is_own_press:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_own_press:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._is_own_press:
            self._play(self.indexAt(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, has_control = self.currentIndex(), event.modifiers() & _Modifier.ControlModifier
        if has_control or not index.isValid():
            super().keyPressEvent(event)
        elif event.key() == _Key.Key_Space:
            self._play(index)
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self._model.toggle_group(index.row())
        elif event.key() == _Key.Key_Escape:
            self.clearSelection()
        elif event.text() and event.text().isprintable():
            if not self.selectionModel().hasSelection():
                self.selectionModel().select(index, QItemSelectionModel.SelectionFlag.Select)
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def moveCursor(self, action: QListView.CursorAction, modifiers: Qt.KeyboardModifier, /) -> Index:  # type: ignore[override]
        """Left and Right go on over the end of a line, as groups do."""
        if step := {action.MoveLeft: -1, action.MoveRight: 1}.get(action):
            return self._model.index(self.currentIndex().row() + step)
        return super().moveCursor(action, modifiers)

    def _play(self, index: Index) -> None:
        if index.isValid():
            play_clip(self, self._look, self._model.clips[index.row()].video)

    def _redraw(self) -> None:
        self.viewport().update()


class _TileState(NamedTuple):
    is_first: bool
    is_last: bool
    is_group_selected: bool
    is_selected: bool
    has_focus: bool


class _TilePainter(QStyledItemDelegate):
    def __init__(self, look: Look, model: ClipGridModel, grid: ClipGrid) -> None:
        super().__init__(grid)
        self._look, self._model, self._grid = look, model, grid
        self._small, self._strong = font(SMALL_PX), font(SMALL_PX, strong=True)
        self._drawn = lru_cache(_TILES_KEPT)(self._draw)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Most tiles of a frame are as they were in the last, so each is drawn once."""
        position, ratio = index.row(), painter.device().devicePixelRatioF()
        tile, jpeg = self._model.tile(position), self._model.picture(position)
        group = self._model.groups[position]
        state = _TileState(
            is_first=position == group[0],
            is_last=position == group[-1],
            is_group_selected=self._model.is_group_selected(position),
            is_selected=bool(option.state & QStyle.StateFlag.State_Selected),
            has_focus=bool(option.state & QStyle.StateFlag.State_HasFocus),
        )
        painter.drawPixmap(
            option.rect.topLeft(), self._drawn(tile, jpeg, state, option.rect.size().toTuple(), ratio)
        )

    def _draw(
        self, tile: ClipTile, jpeg: bytes | None, state: _TileState, size: tuple[int, int], ratio: float
    ) -> QPixmap:
        drawn = QPixmap(QSize(*size) * ratio)
        drawn.setDevicePixelRatio(ratio)
        drawn.fill(Qt.GlobalColor.transparent)
        with QPainter(drawn) as painter:
            self._tile(painter, QRect(0, 0, *size), tile, jpeg, state)
        return drawn

    def _tile(
        self, painter: QPainter, cell: QRect, tile: ClipTile, jpeg: bytes | None, state: _TileState
    ) -> None:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self._band(painter, cell, tile, state)
        frame = _picture_area(cell)
        self._picture(painter, frame, jpeg)
        is_selected = state.is_selected
        if is_selected or state.has_focus:
            line = Qt.PenStyle.SolidLine if is_selected else Qt.PenStyle.DotLine
            painter.setPen(QPen(self._look.colour("accent"), 4 if is_selected else 2, line))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(frame).adjusted(-1.5, -1.5, 1.5, 1.5), 10, 10)
        self._marks(painter, cell, tile, is_selected=is_selected)
        caption = QRect(frame.left() + 2, frame.bottom() + 4, frame.width() - 4, _CAPTION - 4)
        if tile.product:
            self._text(painter, caption, tile.product, "good", strong=True)
        else:
            self._text(painter, caption, tile.name, "muted")

    def _band(self, painter: QPainter, cell: QRect, tile: ClipTile, state: _TileState) -> None:
        """It is rounded at its group's ends, and runs on over the cell's edge in between."""
        is_first, is_last, is_selected = state.is_first, state.is_last, state.is_group_selected
        band = QRect(cell.left(), cell.top(), cell.width(), _BAND - 2)
        band.adjust(_INSET if is_first else -_BAND, 0, -_INSET if is_last else _BAND, 0)
        self._pill(painter, band, self._look.colour("accent" if is_selected else "info_soft"), 8)
        token = "on_accent" if is_selected else "info"
        inside = QRect(cell.left() + _INSET + 4, band.top(), cell.width() - 2 * _INSET - 6, band.height())
        if is_first:
            box = "checkbox-marked" if is_selected else "checkbox-blank-outline"
            self._look.icon(box, token).paint(painter, QRect(inside.left(), inside.top() + 4, 18, 18))
            day = tile.day.rpartition(" ")[0]
            self._text(painter, inside.adjusted(22, 0, 0, 0), f"{day} {tile.time}", token, strong=True)
        else:
            self._text(painter, inside, tile.time, token)

    def _picture(self, painter: QPainter, frame: QRect, jpeg: bytes | None) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(frame, 8, 8)
        painter.fillPath(outline, self._look.colour("side" if jpeg else "plain_soft"))
        if not jpeg:
            icon = QRect(frame.center() - QPoint(16, 16), QSize(32, 32))
            self._look.icon("movie-outline", "edge").paint(painter, icon)
            return
        pixmap, modes = decoded(jpeg), Qt.AspectRatioMode
        fit = modes.KeepAspectRatioByExpanding if pixmap.height() > pixmap.width() else modes.KeepAspectRatio
        fitted = QRect(frame.topLeft(), pixmap.size().scaled(frame.size(), fit))
        fitted.moveCenter(frame.center())
        painter.save()
        painter.setClipPath(outline)
        painter.drawPixmap(fitted, pixmap)
        painter.restore()

    def _marks(self, painter: QPainter, cell: QRect, tile: ClipTile, *, is_selected: bool) -> None:
        tick, play = _tick_area(cell).adjusted(2, 2, -2, -2), _play_area(cell)
        painter.setPen(QPen(self._look.colour("on_accent"), 2))
        painter.setBrush(self._look.colour("accent") if is_selected else QColor(0, 0, 0, 70))
        painter.drawEllipse(tick)
        if is_selected:
            self._look.icon("check-bold", "on_accent").paint(painter, tick.adjusted(3, 3, -3, -3))
        self._pill(painter, play, _SHADE, _MARK / 2)
        self._look.icon("play", "on_accent").paint(painter, play.adjusted(3, 3, -3, -3))
        if tile.length:
            width = QFontMetrics(self._small).horizontalAdvance(tile.length) + 12
            stamp = QRect(_picture_area(cell).right() - width - 4, play.top() + 3, width, _MARK - 6)
            self._pill(painter, stamp, _SHADE, 6)
            self._text(painter, stamp.adjusted(6, 0, 0, 0), tile.length, "on_accent")

    def _pill(self, painter: QPainter, area: QRect, colour: QColor, radius: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRoundedRect(area, radius, radius)

    def _text(self, painter: QPainter, area: QRect, text: str, token: str, *, strong: bool = False) -> None:
        painter.setFont(self._strong if strong else self._small)
        painter.setPen(self._look.colour(token))
        fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, fitted)
