"""Paints the table's cells, and edits a title in its place."""

from html import escape
from pathlib import Path

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QKeyEvent, QKeySequence, QPainter, QPainterPath
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from clipferry.gui.common.display_values import Badge, Tone
from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import BODY_PX, SMALL_PX, Look, font
from clipferry.gui.common.widgets.clip_list import decoded
from clipferry.gui.screens.upload.table.table_model import ClipRow, Column
from clipferry.gui.screens.upload.table.table_viewmodel import TableViewModel

_INSET, _GRIP, _ICON = 6, 16, 16
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
_STEPS = {
    Qt.Key.Key_Return: 1,
    Qt.Key.Key_Enter: 1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Tab: 1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Backtab: -1,
}
_KEEPS_EDITING = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class _TitleEditor(QLineEdit):
    def __init__(self, parent: QWidget, clip: Path, title: str) -> None:
        """It knows its clip, since a new plan may move the rows while it is open."""
        super().__init__(title, parent)
        self.clip, self.title_before = clip, title
        self.setObjectName("cell")


class CellDelegate(QStyledItemDelegate):
    stepped = Signal(int, bool)
    """A key has ended an edit. With the rows to move by, and whether to edit there."""

    def __init__(self, look: Look, table: TableViewModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._look, self._table = look, table
        self._body, self._strong, self._small = font(), font(BODY_PX, strong=True), font(SMALL_PX)

    # Editing

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        table = self._table
        editor = _TitleEditor(parent, table.path_at(index.row()), table.title_to_edit(index.row()))
        editor.setAccessibleName(self._look.words("Title"))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Qt calls it at every redraw, which must not wipe what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, _TitleEditor) and editor.text() != editor.title_before:
            editor.title_before = editor.text()
            self._table.set_title(editor.clip, editor.text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if step := _STEPS.get(Qt.Key(event.key())):
                self.commitData.emit(editor)
                self.closeEditor.emit(editor)
                is_back = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                self.stepped.emit(-1 if is_back else step, event.key() in _KEEPS_EDITING)
                return True
            if (
                event.matches(QKeySequence.StandardKey.Paste)
                and "\n" in QApplication.clipboard().text().strip()
            ):
                self.closeEditor.emit(editor)
                self._table.paste_titles(QApplication.clipboard().text())
                return True
        return super().eventFilter(editor, event)

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        text = self._table.rows.at(index.row()).text(index.column()) if index.isValid() else ""
        QToolTip.showText(
            event.globalPos(), f"<p style='white-space:pre-wrap'>{escape(text)}" if text else ""
        )
        return True

    # Painting

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, row, cell = self._look, self._table.rows.at(index.row()), option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, look.soft(Tone.INFO))
        elif row.status and row.status.tone is Tone.ERROR:
            painter.fillRect(cell, look.soft(Tone.ERROR))
        painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, look.colour("line"))
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        inside = cell.adjusted(_INSET, 0, -_INSET, 0)
        match index.column():
            case Column.PICTURE:
                self._picture(painter, cell, self._table.picture(index.row()))
            case Column.TITLE:
                self._title(painter, cell, row, bool(option.state & QStyle.StateFlag.State_HasFocus))
            case column:
                self._text(painter, inside, row.text(column), self._small, "muted")
        painter.restore()

    def _picture(self, painter: QPainter, cell: QRect, jpeg: bytes | None) -> None:
        self._icon(painter, cell, "drag-vertical", "edge")
        frame, outline = cell.adjusted(_GRIP, 1, 0, -2), QPainterPath()
        outline.addRoundedRect(frame, 4, 4)
        painter.fillPath(outline, self._look.colour("plain_soft"))
        if jpeg:
            # The middle of an upright clip says more than all of it would at this size.
            pixmap = decoded(jpeg)
            middle = QRect(
                frame.topLeft(), frame.size().scaled(pixmap.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            middle.moveCenter(pixmap.rect().center())
            painter.setClipPath(outline)
            painter.drawPixmap(frame, pixmap, middle)

    def _title(self, painter: QPainter, cell: QRect, row: ClipRow, has_focus: bool) -> None:
        face, token = self._strong if row.is_edited else self._body, "text" if row.is_editable else "muted"
        area = cell.adjusted(_INSET + 2, 0, -_INSET, 0)
        if row.status:
            area.setRight(self._status(painter, area, row.status) - _INSET)
        self._text(painter, area, row.title, face, token)
        if has_focus:
            painter.setPen(self._look.colour("info"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(cell).adjusted(2.5, 0.5, -0.5, -1.5), 4, 4)

    def _status(self, painter: QPainter, area: QRect, status: Badge) -> int:
        """At the right of the area. Returns where it begins."""
        width = QFontMetrics(self._small).horizontalAdvance(status.text) + _ICON
        pill = area.adjusted(area.width() - width, 4, 0, -5)
        if status.text:
            is_loud = status.tone is Tone.ERROR
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._look.colour("error") if is_loud else self._look.soft(status.tone))
            painter.drawRoundedRect(pill, 6, 6)
            token = "card" if is_loud else status.tone
            self._text(painter, pill.adjusted(_ICON // 2, 0, 0, 0), status.text, self._small, token)
        else:
            self._icon(painter, pill, "information-outline", "muted")
        return pill.left()

    def _icon(self, painter: QPainter, area: QRect, name: str, token: str) -> None:
        square = QRect(area.left(), area.center().y() - _ICON // 2, _ICON, _ICON)
        self._look.icon(name, token).paint(painter, square)

    def _text(self, painter: QPainter, area: QRect, text: str, face: QFont, token: str) -> None:
        fitted = QFontMetrics(face).elidedText(
            " ".join(text.split()), Qt.TextElideMode.ElideRight, area.width()
        )
        painter.setFont(face)
        painter.setPen(self._look.colour(token))
        painter.drawText(area, _LEFT, fitted)
