"""The dialogs that the Upload screen opens, and what their answers do to the pending import.

The larger ones are imported on first use, since this screen is the first to be painted.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.gui.common.session import Session
from clipferry.gui.screens.thumbnail.thumbnail_request import ThumbnailRequest
from clipferry.gui.screens.upload.pending_import import PendingImport


class DialogLauncher(QObject):
    # Each comes with the ViewModel of the dialog to open.
    thumbnail_asked = Signal(object)
    schedule_asked = Signal(object)
    product_asked = Signal(object)
    match_asked = Signal(object)

    def __init__(
        self,
        session: Session,
        pending: PendingImport,
        replan: Callable[[], None],
        read: Callable[[Sequence[Path]], None],
    ) -> None:
        super().__init__(session)
        self._session = session
        self._pending = pending
        self._replan = replan
        self._read = read

    def choose_thumbnail(self, planned: PlannedClip) -> None:
        from clipferry.gui.screens.thumbnail.thumbnail_viewmodel import ThumbnailViewModel

        model = ThumbnailViewModel(self._session, ThumbnailRequest.of(planned, self._session))
        model.chosen.connect(partial(self._set_thumbnail, planned.clip.path))
        self.thumbnail_asked.emit(model)

    def schedule(self, clips: Sequence[PlannedClip], current: Schedule | None = None) -> None:
        from clipferry.features.scheduling.model import ClipToSchedule
        from clipferry.gui.screens.scheduling.schedule_viewmodel import ScheduleViewModel

        def take(schedule: Schedule | None) -> None:
            if model.order.is_changed:
                self._pending.order = [clip.video for clip in model.order.clips]
            self.set_schedule(schedule)

        named = [ClipToSchedule(clip.clip.path, clip.short_name, clip.channel_id or "") for clip in clips]
        model = ScheduleViewModel(self._session, named, current or self._pending.schedule)
        model.chosen.connect(take)
        self.schedule_asked.emit(model)

    def set_schedule(self, schedule: Schedule | None) -> None:
        self._pending.schedule, self._pending.is_schedule_chosen = schedule, True
        self._replan()

    def edit_product(self, folder: Path) -> None:
        from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel

        model = ProductEditorViewModel(self._session, folder)
        model.saved.connect(self._read_again)
        self.product_asked.emit(model)

    def resume_product(self, folder: Path, *, is_new: bool) -> None:
        """Its form may have come from another screen, so saving it adds nothing to the list."""
        from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel

        model = ProductEditorViewModel(self._session, folder, is_new=is_new)
        model.saved.connect(self._read_again_if_listed)
        self.product_asked.emit(model)

    def find_on_channel(self) -> None:
        from clipferry.gui.screens.watching.match_viewmodel import MatchViewModel

        clips = [clip for folder in self._pending.folders for clip in self._pending.clips_of(folder)]
        model = MatchViewModel(self._session, clips)
        model.marked.connect(self._replan)
        self.match_asked.emit(model)

    def _set_thumbnail(self, clip: Path, choice: ThumbnailChoice) -> None:
        self._pending.typed.setdefault(clip, {})["thumbnail"] = choice
        self._replan()

    def _read_again(self, folder: Path) -> None:
        # Naming the clips, not their folder, keeps out those that were removed or never picked.
        self._read(self._pending.clips_of(folder) or [folder])

    def _read_again_if_listed(self, folder: Path) -> None:
        if self._pending.clips_of(folder):
            self._read_again(folder)
