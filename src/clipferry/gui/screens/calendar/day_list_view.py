"""All the clips of a day or an hour, for one that is crowded, and for the keyboard."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QShortcut
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import Button, card
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.player import play_clip
from clipferry.gui.screens.calendar.calendar_viewmodel import CalendarViewModel
from clipferry.gui.screens.calendar.cell_painter import LINE, CellPainter
from clipferry.gui.screens.calendar.display_values import Chip

_LINE_HEIGHT = LINE + 6


class DayList(Dialog):
    def __init__(
        self, parent: QWidget, look: Look, model: CalendarViewModel, name: str, chips: Sequence[Chip]
    ) -> None:
        _ = look.words
        count = _.plural("{count} clip", "{count} clips", len(chips))
        super().__init__(parent, f"{name} · {count}", 640)
        self._look, self._model, self._chips = look, model, chips
        self._list = clips = QListWidget()
        clips.setObjectName("rows")
        clips.setAccessibleName(self.windowTitle())
        clips.setUniformItemSizes(True)
        clips.setItemDelegate(_Delegate(look, model, chips, clips))
        for chip in chips:
            QListWidgetItem(model.describe(chip), clips).setSizeHint(QSize(0, _LINE_HEIGHT))
        clips.setCurrentRow(0)
        clips.activated.connect(self._open)
        model.pictures.arrived.connect(self._redraw)
        QShortcut(Qt.Key.Key_Space, clips, self._play, context=Qt.ShortcutContext.WidgetShortcut)
        buttons = [
            Button(look, _("Close"), self.reject),
            Button(look, _("Select this clip"), self._select),
            Button(look, _("Edit the clip…"), self._open, role="main"),
        ]
        self.present([card(clips, margin=8)], buttons, min(560, 170 + _LINE_HEIGHT * len(chips)))
        clips.setFocus()

    @property
    def _current(self) -> Chip:
        return self._chips[self._list.currentRow()]

    def _redraw(self) -> None:
        self._list.viewport().update()

    def _play(self) -> None:
        play_clip(self, self._look, self._current.entry.video, self._current.entry.title)

    def _select(self) -> None:
        self._model.selection.toggle(self._current.entry)
        self.accept()

    def _open(self) -> None:
        self._model.open_clip(self._current)
        self.accept()


class _Delegate(QStyledItemDelegate):
    def __init__(self, look: Look, model: CalendarViewModel, chips: Sequence[Chip], parent: QWidget) -> None:
        super().__init__(parent)
        self._painter, self._chips = CellPainter(look, model.look_of), chips

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area = option.rect.adjusted(2, 2, -2, -2)
        self._painter.chip(painter, self._chips[index.row()], area, with_title=True)
        if option.state & QStyle.StateFlag.State_Selected:
            self._painter.ring(painter, area)
        painter.restore()
