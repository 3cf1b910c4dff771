"""The list of templates, with its search."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import GAP, SMALL_PX, Look
from clipferry.gui.common.widgets.basics import column, rule
from clipferry.gui.common.widgets.inputs import Choice, search_box
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.dashboard.painted_view import Brush
from clipferry.gui.screens.templates.templates_viewmodel import TemplateEntry, TemplatesViewModel

_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole
_ROW_HEIGHT = 52


class TemplateListView(QFrame):
    def __init__(self, look: Look, model: TemplatesViewModel) -> None:
        super().__init__()
        _ = look.words
        self._model = model
        self._entries: list[TemplateEntry] = []
        self._search = search_box(_("Search templates"), lambda text: model.narrow(text, model.category))
        self._category = Choice(_("Category"))
        self._category.chosen.connect(lambda category: model.narrow(model.search, category))
        self._nothing = Text(_("No template matches."), "muted", centred=True)
        self._list = QListWidget()
        self._list.setObjectName("rows")
        self._list.setAccessibleName(_("Templates"))
        self._list.setItemDelegate(_EntryPainter(look, self._list))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._open)
        self._defaults = {"video": Choice(_("Default for videos")), "short": Choice(_("Default for Shorts"))}
        parts = (self._search, self._category, self._nothing, self._list, rule())
        layout = column(*parts, gap=6, margin=GAP + 2, grow=self._list)
        for kind, choice in self._defaults.items():
            choice.chosen.connect(lambda name, kind=kind: model.set_default(kind, name))
            choice.setEnabled(not model.is_read_only)
            layout.addLayout(column(Text(choice.accessibleName(), "small", wraps=False), choice, gap=1))
        self.setObjectName("card")
        self.setLayout(layout)
        self.setFixedWidth(240)
        model.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        model, choices = self._model, self._model.choices
        if self._search.text() != model.search:
            self._search.setText(model.search)
        self._category.offer(model.categories, model.category)
        for kind, choice in self._defaults.items():
            choice.offer(choices, model.default_for(kind))
        self._list.blockSignals(True)
        self._entries = model.entries
        while self._list.count() > len(self._entries):
            self._list.takeItem(len(self._entries))
        for position, entry in enumerate(self._entries):
            item = self._list.item(position) or QListWidgetItem(self._list)
            item.setText(entry.label)
            item.setData(_DETAIL, entry.detail)
        names = [entry.name for entry in self._entries]
        self._list.setCurrentRow(names.index(model.name) if model.name in names else -1)
        self._list.blockSignals(False)
        self._nothing.setVisible(not self._entries)

    def _open(self, position: int) -> None:
        if position >= 0:
            self._model.open(self._entries[position].name)


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, look: Look, parent: QListWidget) -> None:
        super().__init__(parent)
        self._look = look

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        brush, box = Brush(painter, self._look), QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(self._look.colour("info"))
            painter.setBrush(self._look.colour("info_soft"))
            painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), 8, 8)
        brush.write(box.adjusted(10, 4, -8, -22), index.data(), strong=True)
        brush.write(box.adjusted(10, 28, -8, -4), index.data(_DETAIL), "muted", SMALL_PX)
        painter.restore()
