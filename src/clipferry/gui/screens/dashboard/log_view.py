"""The log viewer."""

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import (
    QListView,
    QPlainTextEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.lazy_list_model import Index, LazyListModel
from clipferry.gui.common.theme import GAP, SMALL_PX, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, panel, row, symbol
from clipferry.gui.common.widgets.inputs import Choice, search_box
from clipferry.gui.common.widgets.notes import TONE_ICONS
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.dashboard.log_viewmodel import LogViewModel
from clipferry.gui.screens.dashboard.painted_view import Brush

_HEIGHT, _TIME, _LEVEL, _EVENT = 36, 150, 96, 150


class _LinePainter(QStyledItemDelegate):
    def __init__(self, look: Look, rows: LazyListModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._look, self._rows = look, rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (line := self._rows.at(index.row())):
            return
        painter.save()
        brush, box, (level, tone) = Brush(painter, self._look), QRectF(option.rect), line.badges[0]
        if option.state & QStyle.StateFlag.State_Selected:
            brush.slab(box, "info" if option.state & QStyle.StateFlag.State_HasFocus else "edge", 8)
            brush.slab(box.adjusted(1, 1, -1, -1), "info_soft", 7)
        elif index.row():
            brush.rule(box)
        brush.write(box.adjusted(GAP, 0, 0, 0), line.stamp, "muted", SMALL_PX)
        icon = TONE_ICONS[Tone.INFO if tone is Tone.PLAIN else tone]
        brush.pill(QRectF(box.left() + _TIME, box.top() + 6, _LEVEL, _HEIGHT - 12), level, icon, tone)
        room = box.adjusted(_TIME + _LEVEL + 12, 0, -GAP, 0)
        taken = brush.write(room, line.title, pixels=14, strong=True)
        brush.write(room.adjusted(max(taken, _EVENT) + 12, 0, 0, 0), line.subtitle, "muted", 14)
        painter.restore()


class LogView(QWidget):
    def __init__(self, look: Look, model: LogViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        search = search_box(_("Search the log"), model.show_matching)
        search.setText(model.search)
        self.setFocusProxy(search)
        level = Choice(_("Which lines"), 16)
        level.offer(model.levels, model.level)
        level.chosen.connect(model.choose_level)
        again = Button(look, _("Show the newest"), model.refresh, "refresh")
        folder = Button(look, _("Open the log's folder"), model.open_folder, "folder-outline")
        self._list = self._lines(look)
        self._why, self._advice = Text(role="heading", centred=True), Text(role="muted", centred=True)
        sign = symbol(look, "text-box-search-outline", "info", 48, centred=True)
        self._nothing = panel(column(STRETCH, sign, self._why, self._advice, STRETCH))
        self._nothing.hide()
        self._whole = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._whole.setAccessibleName(_("The whole line"))
        self._whole.setFixedHeight(132)
        self._whole.hide()
        self._summary = Text(role="small")
        sheet = panel(column(self._list, self._nothing, margin=GAP), "card")
        tools = row(search, level, again, folder, grow=search)
        self.setLayout(column(tools, sheet, self._whole, self._summary, grow=sheet))
        model.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _lines(self, look: Look) -> QListView:
        lines = QListView()
        lines.setObjectName("rows")
        lines.setAccessibleName(look.words("Log"))
        lines.setUniformItemSizes(True)
        lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        lines.setItemDelegate(_LinePainter(look, self._model.rows, lines))
        lines.setModel(self._model.rows)
        lines.selectionModel().currentChanged.connect(self._open)
        return lines

    def _open(self, index: QModelIndex) -> None:
        self._whole.setPlainText(self._model.whole(index.row()))
        self._whole.setVisible(index.isValid())

    def _refresh(self) -> None:
        nothing = self._model.nothing
        self._list.selectionModel().clear()
        self._list.scrollToTop()
        self._list.setVisible(not nothing)
        self._nothing.setVisible(bool(nothing))
        for label, text in zip((self._why, self._advice), nothing or ("", ""), strict=True):
            label.setText(text)
        self._summary.say(self._model.summary)
