from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.theme import GAP, PAD, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    column,
    empty_state,
    loading,
    panel,
    progress_bar,
    row,
    stack,
)
from clipferry.gui.common.widgets.dialogs import NotesDialog, pick
from clipferry.gui.common.widgets.inputs import NumberInput
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.clip_editor.clip_editor_view import ClipEditorDialog
from clipferry.gui.screens.clip_editor.clip_editor_viewmodel import ClipEditorViewModel
from clipferry.gui.screens.editing.bulk_edit_view import (
    open_bulk_edit,
    open_recent_edits,
    open_still_scheduled,
)
from clipferry.gui.screens.editing.bulk_edit_viewmodel import BulkEditViewModel
from clipferry.gui.screens.editing.recent_edits_viewmodel import RecentEditsViewModel
from clipferry.gui.screens.editing.still_scheduled_viewmodel import StillScheduledViewModel
from clipferry.gui.screens.queue.panes_view import DetailsPane, SelectionPane
from clipferry.gui.screens.queue.queue_viewmodel import QueueViewModel
from clipferry.gui.screens.queue.task_list_view import TaskListView
from clipferry.gui.screens.queue.toolbar_view import Toolbar
from clipferry.gui.screens.scheduling.reschedule_view import RescheduleDialogs

_BAR_STEPS = 1000
_MOST_BANNERS = 3


class QueueView(ScreenView[QueueViewModel]):
    def __init__(self, look: Look, model: QueueViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._actions = Actions(look)
        self._banners = Notes(look)
        self._workers = NumberInput(_("Uploads at once"), 1, model.max_workers)
        self._workers.chosen.connect(model.set_workers)
        upload = Button(look, _("Go to Upload"), model.go_to_upload, "cloud-upload-outline", "main")
        text = _(
            "Clips come here when you press Start.\n"
            "You can close Clipferry at any time: uploads go on from where they stopped."
        )
        empty = empty_state(look, "format-list-checks", _("The queue is empty"), text, upload)
        self._empty = panel(empty, "card")
        self._parts = (
            Toolbar(look, model),
            TaskListView(look, model),
            DetailsPane(look, model),
            SelectionPane(look, model),
        )
        toolbar, listing, *panes = self._parts
        middle = row(listing, *panes, gap=12, grow=listing)
        self._work = panel(column(self._overview(), toolbar, middle, gap=10, grow=middle))
        self._pages = stack(loading(look), self._empty, self._work)
        title = Text(_("Queue"), "title", wraps=False)
        workers = (
            (Text(_("Uploads at once"), "muted", wraps=False), self._workers) if model.may_publish else ()
        )
        header = row(title, STRETCH, *workers, self._actions)
        self.setLayout(column(header, self._banners, self._pages, grow=self._pages))
        RescheduleDialogs(self, look, model.reschedule)
        model.ticked.connect(self._show_headline)
        model.controls.dead_letters_wanted.connect(self._show_dead_letters)
        model.controls.edit_wanted.connect(self._edit)
        model.controls.bulk_edit_wanted.connect(self._edit_many)
        model.controls.recent_edits_wanted.connect(self._show_recent_edits)
        model.controls.still_scheduled_found.connect(self._show_still_scheduled)
        model.controls.folder_wanted.connect(self._find_folder)

    def _overview(self) -> QFrame:
        _ = self._look.words
        self._icon = QLabel()
        self._drawn_icon: object = None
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

    def _refresh(self) -> None:
        model = self._model
        if not self.isVisible():
            return
        if model.is_loaded:
            self._pages.setCurrentWidget(self._empty if model.is_empty else self._work)
        self._workers.show_value(model.workers)
        self._actions.show_actions(model.actions)
        self._show_banners()
        self._show_headline()
        self._quota.setText(model.quota)
        self._forecast.say(model.forecast)
        for part in self._parts:
            part.refresh()
        for dialog in self.window().findChildren(NotesDialog, "dead_letters"):
            dialog.show_notes(model.dead_letters)

    def _show_banners(self) -> None:
        _, banners = self._look.words, self._model.banners
        for dialog in self.window().findChildren(NotesDialog, "banners"):
            dialog.show_notes(banners)
        if len(banners) > _MOST_BANNERS:
            shown = banners[: _MOST_BANNERS - 1]
            more = _("And {count} more.", count=len(banners) - len(shown))
            show_all = Action(_("Show me"), self._show_all_banners)
            banners = [*shown, Note(more, Tone.WARNING, actions=(show_all,))]
        self._banners.show_notes(banners)

    def _show_all_banners(self) -> None:
        _ = self._look.words
        NotesDialog(self, self._look, _("Queue"), self._model.banners).setObjectName("banners")

    def _show_headline(self) -> None:
        if self.isVisible() and (headline := self._model.headline):
            if (drawn := (headline.icon, headline.tone, self.devicePixelRatio())) != self._drawn_icon:
                self._drawn_icon = drawn
                self._icon.setPixmap(self._look.icon(headline.icon, headline.tone).pixmap(34, 34))
            self._headline.setText(headline.text)
            self._detail.say(headline.detail)
            self._bar.setVisible(headline.progress is not None)
            self._bar.setValue(round((headline.progress or 0) * _BAR_STEPS))

    def _show_dead_letters(self) -> None:
        _ = self._look.words
        title = _("Commands that could not be carried out")
        NotesDialog(self, self._look, title, self._model.dead_letters).setObjectName("dead_letters")

    def _edit(self, editor: ClipEditorViewModel) -> None:
        ClipEditorDialog(self, self._look, editor)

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
