"""The list of clips with its tabs, and how mouse and keyboard work it."""

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import column, panel, row, rule
from clipferry.gui.common.widgets.clip_list import ClipList
from clipferry.gui.common.widgets.inputs import Choice, Tabs
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.queue.queue_viewmodel import QueueViewModel

_SHIFT = Qt.KeyboardModifier.ShiftModifier
_PICKING_KEYS = Qt.KeyboardModifier.ControlModifier | _SHIFT


class TaskListView(QWidget):
    def __init__(self, look: Look, model: QueueViewModel) -> None:
        super().__init__()
        _, self._look, self._model = look.words, look, model
        self._tabs = Tabs(look, model.tabs, on_choice=model.filters.show_tab)
        self._batch = Choice(_("Batch"), 4, on_choice=model.filters.show_batch)
        self._letters = Notes(look)
        self._clips = ClipList(look, model.rows, _("Clips in the queue"))
        self._clips.chosen.connect(self._choose)
        self._clips.pressed.connect(self._press)
        self._clips.activated.connect(self._pick)
        self._none = Text(role="muted", centred=True)
        filters = row(self._tabs, self._batch, margin=6, grow=self._batch)
        box = column(filters, rule(), self._letters, gap=2, margin=6)
        box.addWidget(self._clips, 1)
        box.addWidget(self._none, 1)
        self.setLayout(column(panel(box, "card")))
        model.filters.changed.connect(self._clips.scrollToTop)
        QShortcut(QKeySequence.StandardKey.SelectAll, self, model.selection.take_all)
        QShortcut(QKeySequence(Qt.Key.Key_Delete), self, model.delete)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, model.selection.end)
        QShortcut(QKeySequence("Shift+Space"), self._clips, self._toggle)
        # While several clips are being selected, Space selects where it would play.
        self._space = QShortcut(QKeySequence(Qt.Key.Key_Space), self._clips, self._toggle)
        self._space.setContext(Qt.ShortcutContext.WidgetShortcut)

    def refresh(self) -> None:
        _, model, browsing = self._look.words, self._model, self._model.filters
        self._tabs.offer(model.tabs, browsing.tab)
        self._batch.offer(model.batches, browsing.batch_id)
        # One at a time, so that the clips keep their room. The banner opens them all.
        self._letters.show_notes(model.dead_letters[:1] if browsing.tab == "needs_you" else [])
        self._space.setEnabled(model.selection.is_on)
        self._clips.setVisible(bool(model.rows.rowCount()))
        self._none.setVisible(not model.rows.rowCount())
        self._none.setText(browsing.nothing_here if model.is_list_read else _("Loading…"))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        area = self._clips.viewport()
        if event.reason() is QContextMenuEvent.Reason.Keyboard:
            index = self._clips.currentIndex()
            at = area.mapToGlobal(self._clips.visualRect(index).center())
        else:
            at = event.globalPos()
            index = self._clips.indexAt(area.mapFromGlobal(at))
        if index.isValid():
            self._open_menu(index.row(), at)

    def _open_menu(self, position: int, at: QPoint) -> None:
        if not (actions := self._model.menu_at(position)):
            return
        menu = QMenu(self)
        menu.setAccessibleName(self._clips.accessibleName())
        menu.aboutToHide.connect(menu.deleteLater)
        for action in actions:
            item = menu.addAction(self._look.icon(action.icon, "text"), action.label)
            item.triggered.connect(lambda _checked, run=action.run: run())
        menu.popup(at)

    def _is_picking(self) -> bool:
        return self._model.selection.is_on or bool(QGuiApplication.keyboardModifiers() & _PICKING_KEYS)

    def _choose(self, position: int) -> None:
        if QGuiApplication.keyboardModifiers() & _SHIFT:
            self._model.pick(position, is_range=True)
        elif not self._is_picking():
            self._model.select(position)

    def _press(self, index: QModelIndex) -> None:
        if not QGuiApplication.mouseButtons() & Qt.MouseButton.RightButton:
            self._pick(index)

    def _pick(self, index: QModelIndex) -> None:
        if self._is_picking() and not QGuiApplication.keyboardModifiers() & _SHIFT:
            self._model.pick(index.row())

    def _toggle(self) -> None:
        if (index := self._clips.currentIndex()).isValid():
            self._model.selection.begin()
            self._model.pick(index.row())
