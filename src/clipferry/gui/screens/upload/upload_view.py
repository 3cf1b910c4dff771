from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QStackedWidget, QWidget

from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, empty_state, panel, progress_bar, row
from clipferry.gui.common.widgets.dialogs import NotesDialog, pick
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.upload.first_start_view import FirstStartDialog
from clipferry.gui.screens.upload.upload_viewmodel import VIDEO_PATTERNS, UploadViewModel

if TYPE_CHECKING:
    from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel
    from clipferry.gui.screens.scheduling.schedule_viewmodel import ScheduleViewModel
    from clipferry.gui.screens.thumbnail.thumbnail_viewmodel import ThumbnailViewModel
    from clipferry.gui.screens.upload.clip_list_view import ClipListPage
    from clipferry.gui.screens.watching.match_viewmodel import MatchViewModel


class UploadView(ScreenView[UploadViewModel]):
    """The first screen to be painted, so its larger parts are imported on first use."""

    def __init__(self, look: Look, model: UploadViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._skipped = Actions(look)
        self._faults, self._recovered = Notes(look), Notes(look)
        self._reasons: NotesDialog | None = None
        match = Button(look, _("Used another tool?"), model.dialogs.find_on_channel, role="quiet")
        self._tools = panel(
            row(
                *([match] if model.may_publish else []),
                Button(look, _("All new clips"), model.review_new_clips, "playlist-check"),
                Button(look, _("Add a folder"), self._browse_folder, "folder-plus-outline"),
                Button(look, _("Pick videos"), self._browse_videos, "movie-plus-outline"),
                Button.icon_only(look, _("Clear"), model.clear, "broom"),
            )
        )
        self._found = Text(wraps=False)
        stop = Button(look, _("Stop reading"), model.cancel_scan)
        self._scan = panel(row(self._found, progress_bar(_("Reading folders"), 0), stop, gap=PAD))
        self._work: ClipListPage | None = None
        self._pages = QStackedWidget()
        header = row(Text(_("Upload"), "title", wraps=False), self._skipped, STRETCH, self._tools, gap=PAD)
        parts = (header, self._scan, self._recovered, self._faults, self._pages)
        self._review = panel(column(*parts, grow=self._pages))
        self._sorting: QWidget | None = None
        self._layout = column(self._review)
        self.setLayout(self._layout)
        model.counted.connect(self._show_count)
        model.warmed_up.connect(self._build_work_page)
        model.first_start_asked.connect(self._ask_first_start)
        model.dialogs.thumbnail_asked.connect(self._ask_thumbnail)
        model.dialogs.schedule_asked.connect(self._ask_schedule)
        model.dialogs.product_asked.connect(self._ask_product)
        model.dialogs.match_asked.connect(self._ask_match)
        self._refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._model.read_changed_configs()
        return super().event(event)

    @cached_property
    def _welcome(self) -> QFrame:
        look, _ = self._look, self._look.words
        state = empty_state(
            look,
            "logo",
            _("Welcome to Clipferry"),
            _(
                "Drop in your clips, press Start, and walk away.\n"
                "Each clip reaches YouTube once, with its title, its affiliate link and its time."
            ),
            Button(look, _("Try the practice channel"), self._model.try_practice, "school-outline", "main"),
            Button(look, _("Connect my channel"), self._model.connect_channel, "youtube"),
        )
        state.insertWidget(
            4, Text(_("Practice needs no account, and nothing leaves this computer."), "small", centred=True)
        )
        return panel(state, "card")

    @cached_property
    def _invitation(self) -> QFrame:
        look, _ = self._look, self._look.words
        model = self._model
        role = "" if model.is_practice else "main"
        buttons = [
            Button(look, _("Choose a folder"), self._browse_folder, "folder-plus-outline", role),
            Button(look, _("Pick videos"), self._browse_videos, "movie-plus-outline"),
            Button(look, _("All new clips"), model.review_new_clips, "playlist-check"),
        ]
        if model.is_practice:
            buttons.insert(0, Button(look, _("Try sample clips"), model.load_demo, "cellphone-play", "main"))
        state = empty_state(
            look,
            "tray-arrow-down",
            _("Drop your clips here"),
            _(
                "Videos from your phone, or product folders. Next you say which product each clip shows.\n"
                "You see every title and description before anything is sent."
            ),
            *buttons,
        )
        state.insertWidget(
            4, Text(_("MP4, MOV and every other type that YouTube takes"), "small", centred=True)
        )
        return panel(state, "drop")

    def _build_work_page(self) -> None:
        if not self._work:
            from clipferry.gui.screens.upload.clip_list_view import ClipListPage

            self._work = ClipListPage(self._look, self._model)
            self._pages.addWidget(self._work)
            self._work.ensurePolished()

    def _show_sorting(self, is_open: bool) -> None:
        if is_open and not self._sorting:
            from clipferry.gui.screens.sorting.sorting_view import SortingView

            self._sorting = SortingView(self._look, self._model.sorting.model)
            self._layout.addWidget(self._sorting)
        if self._sorting:
            self._review.setVisible(not is_open)
            self._sorting.setVisible(is_open)

    def _refresh(self) -> None:
        model = self._model
        had_table = bool(self._work and self._work.isVisibleTo(self))
        self._show_sorting(model.sorting.is_open)
        has_clips = bool(model.preview.clips)
        empty_page = self._welcome if model.needs_channel and model.may_publish else self._invitation
        # Built while the folders are still being read, it is ready for their first rows.
        if has_clips or model.scanning:
            self._build_work_page()
        page = self._work if self._work and has_clips else empty_page
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        if page is self._work and page.isVisible() and not had_table:
            page.setFocus()
        self._tools.setVisible(has_clips)
        self._scan.setVisible(bool(model.scanning))
        self._show_count()
        self._show_skipped(has_clips)
        self._recovered.show_notes(model.recovery.notes)
        if self._work:
            self._work.refresh()

    def _show_count(self) -> None:
        self._found.setText(self._model.scanning)

    def _show_skipped(self, has_clips: bool) -> None:
        """Quiet, unless a config is broken or nothing else came of the drop."""
        _, skipped = self._look.words, self._model.skipped
        quiet, loud = self._model.sorting.actions, []
        if skipped and has_clips and skipped.tone is not Tone.ERROR:
            quiet.append(Action(skipped.text, self._explain_skipped, "information-outline"))
        elif skipped:
            tone = Tone.ERROR if skipped.tone is Tone.ERROR else Tone.INFO
            first, *others = self._model.why_skipped()
            actions = (Action(_("See why"), self._explain_skipped), *(() if others else first.actions))
            loud.append(Note(skipped.text, tone, actions=actions))
        self._skipped.show_actions(quiet)
        self._faults.show_notes(loud)
        if self._reasons:
            self._reasons.show_notes(self._model.why_skipped())

    def _explain_skipped(self) -> None:
        _ = self._look.words
        self._reasons = NotesDialog(self, self._look, _("Why these were skipped"), self._model.why_skipped())
        self._reasons.finished.connect(self._forget_reasons)

    def _forget_reasons(self) -> None:
        self._reasons = None

    def _ask_thumbnail(self, model: ThumbnailViewModel) -> None:
        from clipferry.gui.screens.thumbnail.thumbnail_view import ThumbnailDialog

        ThumbnailDialog(self, self._look, model)

    def _ask_schedule(self, model: ScheduleViewModel) -> None:
        from clipferry.gui.screens.scheduling.schedule_view import open_schedule_dialog

        open_schedule_dialog(self, self._look, model)

    def _ask_product(self, model: ProductEditorViewModel) -> None:
        from clipferry.gui.screens.product_editor.product_editor_view import open_product_editor

        open_product_editor(self, self._look, model)

    def _ask_match(self, model: MatchViewModel) -> None:
        from clipferry.gui.screens.watching.dialogs_view import open_matches

        open_matches(self, self._look, model)

    def _ask_first_start(self) -> None:
        FirstStartDialog(
            self, self._look, self._model.answer_first_start, asks_privacy=self._model.asks_privacy
        )

    def _browse_folder(self) -> None:
        _ = self._look.words
        pick(self, _("Choose a product folder, or a folder full of them"), self._model.add)

    def _browse_videos(self) -> None:
        _ = self._look.words
        videos = _("Videos ({patterns})", patterns=VIDEO_PATTERNS)
        pick(self, _("Pick videos"), self._model.add, QFileDialog.FileMode.ExistingFiles, videos)
