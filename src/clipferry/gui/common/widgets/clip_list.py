"""Draws the rows that are on screen, however many there are."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from clipferry.gui.common.display_values import Badge, Row
from clipferry.gui.common.lazy_list_model import Index, LazyListModel
from clipferry.gui.common.theme import BODY_PX, SMALL_PX, Look, font
from clipferry.gui.common.widgets.notes import TONE_ICONS
from clipferry.gui.common.widgets.player import play_clip

_CLIP_HEIGHT, _HEADING_HEIGHT = 88, 38
_PICTURE = QSize(120, 68)
_LINE = 24
_ROWS_KEPT = 16
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class ClipList(QTableView):
    """A table of one column, because a table lays out 100,000 rows without looking at them."""

    chosen = Signal(int)

    def __init__(self, look: Look, rows: LazyListModel, name: str) -> None:
        super().__init__()
        self._look, self._rows = look, rows
        self._headings: Sequence[int] = ()
        self.setObjectName("rows")
        self.setAccessibleName(name)
        self.setModel(rows)
        self.setItemDelegate(_RowPainter(look, rows, self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_CLIP_HEIGHT)
        self.pressed.connect(self._choose)
        self.activated.connect(self._choose)
        rows.dataChanged.connect(self._fit_headings)
        self._fit_headings()

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier, /) -> Index:  # type: ignore[override]
        index = super().moveCursor(action, modifiers)
        # Qt also moves the cursor when the list merely gains the focus, which chooses nothing.
        if index.isValid() and action not in (action.MoveNext, action.MovePrevious):
            self._choose(index)
        return index

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.modifiers():
            self._play(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < _PICTURE.width():
            self._play(self.indexAt(event.position().toPoint()))
        else:
            super().mouseDoubleClickEvent(event)

    def _play(self, index: Index) -> None:
        if index.isValid() and (row := self._rows.at(index.row())) and row.video:
            play_clip(self, self._look, row.video, row.title)

    def _choose(self, index: Index) -> None:
        self.chosen.emit(index.row())

    def _fit_headings(self) -> None:
        if self._rows.headings is self._headings:
            return
        before, self._headings = set(self._headings), self._rows.headings
        for position in before.difference(self._headings):
            self.setRowHeight(position, _CLIP_HEIGHT)
        for position in self._headings:
            self.setRowHeight(position, _HEADING_HEIGHT)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, look: Look, rows: LazyListModel, parent: ClipList) -> None:
        super().__init__(parent)
        self._look = look
        self._rows = rows
        self._strong = font(BODY_PX, strong=True)
        self._small = font(SMALL_PX)
        # Most rows of a frame are as they were in the last, and setting their text is what costs.
        self._drawn: dict[object, QPixmap] = {}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._rows.at(index.row())
        if row is None:
            return
        has_focus = bool(option.state & QStyle.StateFlag.State_HasFocus)
        key = (
            row,
            (option.rect.width(), option.rect.height()),
            painter.device().devicePixelRatioF(),
            has_focus,
        )
        drawn = self._drawn.pop(key, None)
        if drawn is None:
            drawn = self._draw(*key)
        self._drawn[key] = drawn
        if len(self._drawn) > _ROWS_KEPT:
            del self._drawn[next(iter(self._drawn))]
        painter.drawPixmap(option.rect.topLeft(), drawn)

    def _draw(self, row: Row, size: tuple[int, int], ratio: float, has_focus: bool) -> QPixmap:
        drawn = QPixmap(QSize(*size) * ratio)
        drawn.setDevicePixelRatio(ratio)
        drawn.fill(Qt.GlobalColor.transparent)
        with QPainter(drawn) as painter:
            self._row(painter, QRect(0, 0, *size).adjusted(2, 2, -2, -2), row, has_focus)
        return drawn

    def _row(self, painter: QPainter, area: QRect, row: Row, has_focus: bool) -> None:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if row.is_selected or has_focus:
            line = Qt.PenStyle.SolidLine if row.is_selected else Qt.PenStyle.DotLine
            painter.setPen(QPen(self._look.colour("info"), 2 if has_focus else 1, line))
            painter.setBrush(self._look.colour("page" if row.is_selected else "card"))
            painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)
        if row.is_heading:
            self._heading(painter, area.adjusted(8, 0, -8, 0), row)
        else:
            self._clip(painter, area.adjusted(8, 0, -10, 0), row)

    def _heading(self, painter: QPainter, area: QRect, row: Row) -> None:
        self._icon(painter, area, "package-variant-closed", "info", 20)
        room = QFontMetrics(self._small).horizontalAdvance(row.subtitle) + 12
        used = self._text(painter, area.adjusted(28, 0, -room, 0), row.title, self._strong, "info")
        self._text(painter, area.adjusted(38 + used, 0, 0, 0), row.subtitle, self._small, "muted")

    def _clip(self, painter: QPainter, area: QRect, row: Row) -> None:
        frame = QRect(area.left(), area.center().y() - _PICTURE.height() // 2 + 1, *_PICTURE.toTuple())
        self._picture(painter, frame, row)
        left = frame.right() + 13
        first, second, third = (
            QRect(left, area.top() + 6 + line * _LINE, area.right() - left, _LINE) for line in range(3)
        )
        self._text(painter, first, row.title, self._strong, "text")
        for badge in row.badges:
            second.setLeft(second.left() + self._badge(painter, second, badge) + 5)
        self._text(painter, second.adjusted(3, 0, 0, 0), row.subtitle, self._small, "muted")
        if row.progress is not None:
            bar = QRectF(third.left(), third.center().y() - 2, third.width() * 0.38, 7)
            self._pill(painter, bar, self._look.colour("line"))
            third.setLeft(round(bar.right()) + 10)
            bar.setWidth(max(bar.height(), bar.width() * row.progress))
            self._pill(painter, bar, self._look.colour("info"))
        if row.remark:
            if row.remark.tone in ("warning", "error"):
                self._icon(painter, third, TONE_ICONS[row.remark.tone], row.remark.tone, 16)
                third.setLeft(third.left() + 21)
            self._text(painter, third, row.remark.text, self._small, row.remark.tone)

    def _picture(self, painter: QPainter, frame: QRect, row: Row) -> None:
        painter.save()
        outline = QPainterPath()
        outline.addRoundedRect(frame, 7, 7)
        painter.fillPath(outline, self._look.colour("side" if row.picture else "plain_soft"))
        painter.setClipPath(outline)
        if row.picture:
            pixmap = decoded(row.picture)
            fitted = QRect(
                frame.topLeft(), pixmap.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            fitted.moveCenter(frame.center())
            painter.drawPixmap(fitted, pixmap)
        else:
            self._icon(painter, frame.adjusted(frame.width() // 2 - 13, 0, 0, 0), "movie-outline", "edge", 26)
        if row.stamp:
            width = QFontMetrics(self._small).horizontalAdvance(row.stamp) + 10
            corner = QRect(frame.right() - width - 2, frame.bottom() - 20, width, 18)
            self._pill(painter, QRectF(corner), QColor(0, 0, 0, 190))
            self._text(painter, corner.adjusted(5, 0, 0, 0), row.stamp, self._small, "on_accent")
        painter.restore()

    def _badge(self, painter: QPainter, line: QRect, badge: Badge) -> int:
        width = min(line.width(), QFontMetrics(self._small).horizontalAdvance(badge.text) + 16)
        if line.width() < 40:
            return max(0, width)
        pill = QRect(line.left(), line.top() + 1, width, line.height() - 2)
        self._pill(painter, QRectF(pill), self._look.soft(badge.tone))
        self._text(painter, pill.adjusted(8, 0, -5, 0), badge.text, self._small, badge.tone)
        return width

    def _pill(self, painter: QPainter, area: QRectF, colour: QColor) -> None:
        radius = min(6, area.height() / 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRoundedRect(area, radius, radius)

    def _icon(self, painter: QPainter, line: QRect, name: str, token: str, size: int) -> None:
        square = QRect(line.left(), line.center().y() - size // 2 + 1, size, size)
        self._look.icon(name, token).paint(painter, square)

    def _text(self, painter: QPainter, area: QRect, text: str, face: QFont, token: str) -> int:
        metrics = QFontMetrics(face)
        fitted = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, area.width())
        painter.setFont(face)
        painter.setPen(self._look.colour(token))
        painter.drawText(area, _LEFT, fitted)
        return metrics.horizontalAdvance(fitted)


def decoded(jpeg: bytes) -> QPixmap:
    key, pixmap = f"clip:{hash(jpeg)}", QPixmap()
    if not QPixmapCache.find(key, pixmap):
        pixmap.loadFromData(jpeg)
        QPixmapCache.insert(key, pixmap)
    return pixmap
