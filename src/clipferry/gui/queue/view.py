from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QStackedWidget, QWidget

from clipferry.gui.display import Action, Note, Tone
from clipferry.gui.editing.history import RecentEditsViewModel
from clipferry.gui.editing.scheduled import StillScheduledViewModel
from clipferry.gui.editing.view import open_bulk_edit, open_recent_edits, open_still_scheduled
from clipferry.gui.editing.viewmodel import BulkEditViewModel
from clipferry.gui.queue.edit_dialog import EditDialog
from clipferry.gui.queue.editor import TaskEditor
from clipferry.gui.queue.viewmodel import QueueViewModel
from clipferry.gui.theme import GAP, PAD, PANE_WIDTH, Look
from clipferry.gui.widgets.basics import (
    STRETCH,
    Button,
    card,
    column,
    empty_state,
    panel,
    progress_bar,
    row,
    rule,
    scrolling,
)
from clipferry.gui.widgets.clip_list import ClipList
from clipferry.gui.widgets.dialogs import NotesDialog, pick
from clipferry.gui.widgets.facts import Facts
from clipferry.gui.widgets.inputs import Choice, Number, Tabs
from clipferry.gui.widgets.notes import Actions, Notes
from clipferry.gui.widgets.text import Text

_BAR_STEPS = 1000
_MOST_BANNERS = 3
_PICKING_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class QueueView(QWidget):
    def __init__(self, look: Look, model: QueueViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._actions = Actions(look)
        self._banners = Notes(look)
        self._workers = Number(_("Uploads at once"), 1, model.max_workers)
        self._workers.chosen.connect(model.set_workers)
        upload = Button(look, _("Go to Upload"), model.go_to_upload, "cloud-upload-outline", "main")
        text = _(
            "Clips come here when you press Start.\n"
            "You can close Clipferry at any time: uploads go on from where they stopped."
        )
        self._empty = panel(
            empty_state(look, "format-list-checks", _("The queue is empty"), text, upload), "card"
        )
        middle = row(listing := self._listing(), self._pane(), self._selection_pane(), gap=12, grow=listing)
        self._work = panel(column(self._overview(), middle, gap=10, grow=middle))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._work)
        title = Text(_("Queue"), "title", wraps=False)
        header = row(
            title, STRETCH, Text(_("Uploads at once"), "muted", wraps=False), self._workers, self._actions
        )
        self.setLayout(column(header, self._banners, self._pages, grow=self._pages))
        model.changed.connect(self._refresh)
        model.ticked.connect(self._show_headline)
        model.dead_letters_wanted.connect(self._show_dead_letters)
        model.controls.edit_wanted.connect(self._edit)
        model.controls.bulk_edit_wanted.connect(self._edit_many)
        model.controls.recent_edits_wanted.connect(self._show_recent_edits)
        model.controls.still_scheduled_found.connect(self._show_still_scheduled)
        model.controls.folder_wanted.connect(self._find_folder)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._model.refresh()

    def _overview(self) -> QFrame:
        _ = self._look.words
        self._icon = QLabel()
        self._headline = Text(role="heading")
        self._detail = Text(role="detail")
        self._forecast = Text(role="small")
        self._forecast.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._quota = Text(role="small", wraps=False)
        self._bar = progress_bar(_("Progress of all clips"), _BAR_STEPS)
        top = row(self._headline, self._quota, gap=PAD, grow=self._headline)
        words = column(top, self._bar, row(self._detail, self._forecast, gap=PAD), gap=3)
        line = row(self._icon, words, gap=14, grow=words)
        line.setContentsMargins(PAD, GAP, PAD, GAP)
        return panel(line, "card")

    def _listing(self) -> QFrame:
        look, model, _ = self._look, self._model, self._look.words
        self._tabs = Tabs(look, model.tabs)
        self._tabs.chosen.connect(model.show_tab)
        self._batch = Choice(_("Batch"), 4)
        self._batch.chosen.connect(model.show_batch)
        self._clips = ClipList(look, model.rows, _("Clips in the queue"))
        self._clips.chosen.connect(self._choose)
        self._clips.pressed.connect(self._pick)
        self._clips.activated.connect(self._pick)
        self._search = QLineEdit(placeholderText=_("Search titles, descriptions, products"))
        self._search.setAccessibleName(self._search.placeholderText())
        self._search.textEdited.connect(model.show_matching)
        self._list_actions = Actions(look)
        tools = row(self._search, self._list_actions, gap=6, grow=self._search)
        tools.setContentsMargins(6, 0, 6, 6)
        self._none = Text(_("No clips here. Earlier ones are under “All”."), "muted", centred=True)
        filters = row(self._tabs, self._batch, margin=6, grow=self._batch)
        box = column(filters, tools, rule(), gap=2, margin=6)
        box.addWidget(self._clips, 1)
        box.addWidget(self._none, 1)
        return panel(box, "card")

    def _pane(self) -> QFrame:
        _ = self._look.words
        self._title = Text(role="strong")
        self._notes = Notes(self._look, narrow=True)
        self._task_actions = Actions(self._look, abreast=3)
        self._facts, self._history = Facts(), Facts(name_width=132)
        activity = Text(_("What has happened"), "strong")
        parts = (self._title, self._notes, self._task_actions, self._facts, rule(), activity, self._history)
        self._details = card(scrolling(column(*parts, STRETCH, margin=12)), margin=2)
        self._details.setFixedWidth(PANE_WIDTH)
        return self._details

    def _selection_pane(self) -> QFrame:
        _ = self._look.words
        self._picked = Text(role="heading")
        self._selection_actions = Actions(self._look, abreast=1)
        hint = Text(
            _("Click a clip to select it, and again to leave it out. Hold Shift to select a run."), "muted"
        )
        self._selection = card(self._picked, hint, self._selection_actions, STRETCH)
        self._selection.setFixedWidth(PANE_WIDTH)
        return self._selection

    def _refresh(self) -> None:
        model = self._model
        if not self.isVisible():
            return
        self._pages.setCurrentWidget(self._empty if model.is_empty else self._work)
        self._workers.show_value(model.workers)
        self._actions.show_actions(model.actions)
        self._show_banners()
        self._show_headline()
        self._quota.setText(model.quota)
        self._forecast.say(model.forecast)
        self._tabs.offer(model.tabs, model.tab)
        self._batch.offer(model.batches, model.batch_id)
        self._clips.setVisible(bool(model.rows.rowCount()))
        self._none.setVisible(not model.rows.rowCount())
        self._show_selection()
        details = None if model.selection.is_on else model.details()
        self._details.setVisible(details is not None)
        if details:
            self._title.setText(details.title)
            self._notes.show_notes(details.notes)
            self._task_actions.show_actions(details.actions)
            self._facts.show_facts(details.facts)
            self._history.show_facts(details.history)
        for dialog in self.window().findChildren(NotesDialog, "dead_letters"):
            dialog.show_notes(model.dead_letters)

    def _show_selection(self) -> None:
        model, _ = self._model, self._look.words
        if self._search.text() != model.search:
            self._search.setText(model.search)
        self._list_actions.show_actions(model.list_actions)
        self._selection.setVisible(model.selection.is_on)
        self._picked.setText(_("Selected: {count}", count=len(model.selection.ids)))
        self._selection_actions.show_actions(model.selection_actions)

    def _is_picking(self) -> bool:
        return self._model.selection.is_on or bool(QGuiApplication.keyboardModifiers() & _PICKING_KEYS)

    def _choose(self, position: int) -> None:
        if not self._is_picking():
            self._model.select(position)

    def _pick(self, index: QModelIndex) -> None:
        if self._is_picking():
            is_range = bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._model.pick(index.row(), is_range=is_range)

    def _show_banners(self) -> None:
        _, banners = self._look.words, self._model.banners
        for dialog in self.window().findChildren(NotesDialog, "banners"):
            dialog.show_notes(banners)
        if len(banners) > _MOST_BANNERS:
            shown = banners[: _MOST_BANNERS - 1]
            more = _("And {count} more.", count=len(banners) - len(shown))
            banners = [
                *shown,
                Note(more, Tone.WARNING, actions=(Action(_("Show me"), self._show_all_banners),)),
            ]
        self._banners.show_notes(banners)

    def _show_all_banners(self) -> None:
        _ = self._look.words
        NotesDialog(self, self._look, _("Queue"), self._model.banners).setObjectName("banners")

    def _show_headline(self) -> None:
        if self.isVisible() and (headline := self._model.headline):
            self._icon.setPixmap(self._look.icon(headline.icon, headline.tone).pixmap(34, 34))
            self._headline.setText(headline.text)
            self._detail.say(headline.detail)
            self._bar.setVisible(headline.progress is not None)
            self._bar.setValue(round((headline.progress or 0) * _BAR_STEPS))

    def _show_dead_letters(self) -> None:
        _ = self._look.words
        title = _("Commands that could not be carried out")
        NotesDialog(self, self._look, title, self._model.dead_letters).setObjectName("dead_letters")

    def _edit(self, editor: TaskEditor) -> None:
        EditDialog(self, self._look, editor)

    def _edit_many(self, model: BulkEditViewModel) -> None:
        model.applied.connect(self._model.selection.end)
        open_bulk_edit(self, self._look, model)

    def _show_recent_edits(self, model: RecentEditsViewModel) -> None:
        open_recent_edits(self, self._look, model)

    def _show_still_scheduled(self, model: StillScheduledViewModel) -> None:
        open_still_scheduled(self, self._look, model)

    def _find_folder(self) -> None:
        _, relink = self._look.words, self._model.controls.relink
        pick(self, _("Where are the clips now?"), lambda folders: relink(folders[0]))
