from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal

from clipferry.domain.clips.clip import VIDEO_SUFFIXES
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.problems import Problem
from clipferry.domain.scheduling.schedule import gentle_spread
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import Action, Badge, Note, Option, Question, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.sorting.sorting_launcher import SortingLauncher
from clipferry.gui.screens.upload import preview, timing_text
from clipferry.gui.screens.upload.advice import advice
from clipferry.gui.screens.upload.also_post_viewmodel import AlsoPostViewModel
from clipferry.gui.screens.upload.details_viewmodel import DetailsViewModel
from clipferry.gui.screens.upload.dialog_launcher import DialogLauncher
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.preview import Preview
from clipferry.gui.screens.upload.preview_planner import PreviewPlanner
from clipferry.gui.screens.upload.recovery_viewmodel import RecoveryViewModel
from clipferry.gui.screens.upload.scanning import clip_sources, config_changes, skipped_folders
from clipferry.gui.screens.upload.scanning.folder_scanner import FolderScanner, Found
from clipferry.gui.screens.upload.schedule_choice_viewmodel import ScheduleChoiceViewModel
from clipferry.gui.screens.upload.start_viewmodel import StartViewModel
from clipferry.gui.screens.upload.table.table_viewmodel import TableViewModel

MAX_PICKED_VIDEOS = 1000
VIDEO_PATTERNS = " ".join(f"*{suffix}" for suffix in VIDEO_SUFFIXES)
_PLANNED_IN_A_BLINK = 500


class UploadViewModel(ScreenViewModel):
    counted = Signal()
    """Only `scanning` has changed."""
    start_progressed = Signal()
    """Only `tally` has changed."""
    first_start_asked = Signal()
    """Answered with `answer_first_start`, or not at all."""
    started = Signal()
    warmed_up = Signal()
    """A quiet moment, in which the view may build what the first clips need."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pending = PendingImport()
        self.dialogs = DialogLauncher(session, self._pending, self.replan, self._read)
        self.sorting = SortingLauncher(session, self._pending, self.replan, self._read)
        self.sorting.changed.connect(self.changed)
        self.table = TableViewModel(session, self._pending, self._plan_edits)
        self.pane = DetailsViewModel(session, self._pending, self.table, self.dialogs, self._plan_edits)
        self.also_post = AlsoPostViewModel(session, self._pending, self.table, self.replan)
        self.schedule = ScheduleChoiceViewModel(session, self._pending, self.table, self.dialogs, self.replan)
        self.schedule.changed.connect(self._follow_schedule)
        self._planner = PreviewPlanner(session, self._pending, self._show, self._not_planned)
        self._renewer = Refresher(session, self._renewing, self._renew, self._not_planned)
        self._scans = FolderScanner(session, self.changed.emit, self.counted.emit, self._glimpse, self._take)
        self.recovery = RecoveryViewModel(session, self._pending, self._scans, self.dialogs, self.clear)
        self.recovery.changed.connect(self.changed)
        self._starter = StartViewModel(session, self._settled_preview)
        self._starter.changed.connect(self.changed)
        self._starter.questions_asked.connect(self.first_start_asked)
        self._starter.progressed.connect(self.start_progressed)
        self._starter.queued.connect(self._queued)
        self._starter.failed.connect(self.replan)
        session.channels_changed.connect(self.replan)
        session.settings_changed.connect(self.replan)
        session.text_sources_changed.connect(self.replan)
        session.review_wanted.connect(self.review_new_clips)

    @property
    def preview(self) -> Preview:
        return self.table.preview

    # Adding

    def get_ready(self) -> None:
        self.warmed_up.emit()

    def add(self, paths: Sequence[Path]) -> None:
        _ = self._session.words
        videos = sum(path.suffix.lower() in VIDEO_SUFFIXES for path in paths)
        if videos > MAX_PICKED_VIDEOS:
            text = _(
                "That is {count} videos, and {limit} can be picked at once.",
                count=videos,
                limit=MAX_PICKED_VIDEOS,
            )
            self._session.told.emit(
                Note(text, Tone.ERROR, _("Add their folders instead: those have no such limit."))
            )
        elif paths:
            self.sorting.expect(paths)
            self._read(paths)

    def review_new_clips(self) -> None:
        """Lists the clips of every known product. Those that are posted or queued are folded away."""
        self._session.screen_wanted.emit(Screen.UPLOAD)
        self.sorting.leave()
        self.recovery.begin()
        self._scans.start(partial(clip_sources.every_product, self._session, list(self._pending.folders)))

    def load_samples(self) -> None:
        self.sorting.leave()
        self.recovery.begin()
        self._scans.start(self._session.app.sample_products)

    def load_demo(self) -> None:
        self.recovery.begin()
        self._scans.start(partial(clip_sources.demo, self._session, self.sorting))

    def read_changed_configs(self) -> None:
        if self._pending.folders or self._pending.skipped:
            self._renewer.request()

    def cancel_scan(self) -> None:
        self._scans.cancel()
        if self._pending.glimpsed:
            self._pending.glimpsed.clear()
            self._planner.plan_all()
        if not self.preview.clips and self._pending.folders:
            # Closing the window stops the reading too, and must not save the list as empty.
            self._session.autosave.save()
            self._pending.empty(keep_faults=False)
            self._planner.plan_all()
        self.changed.emit()

    def clear(self) -> None:
        _ = self._session.words
        if self._pending.typed:
            text = _("The changes that you typed here are lost. Your files are not touched.")
            self._session.asked.emit(Question(_("Clear the list?"), text, Action(_("Clear"), self._clear)))
        else:
            self._clear()

    @property
    def scanning(self) -> str:
        """Empty while no folder is being read."""
        _ = self._session.words
        lacks_rows = self.preview.is_partial or not self.preview.clips
        is_first_plan = self._planner.is_running and self._pending.folders and lacks_rows
        return (
            _("Reading folders… clips found: {count}", count=self._scans.clips_found)
            if self._scans.is_running or is_first_plan
            else ""
        )

    @property
    def skipped(self) -> Badge | None:
        return skipped_folders.summary(self._pending.skipped.values(), self._session.words)

    def why_skipped(self) -> list[Note]:
        return skipped_folders.reasons(
            self._pending.skipped.values(), self.dialogs.edit_product, self.sorting.open, self._session.words
        )

    # Choosing

    @property
    def needs_channel(self) -> bool:
        return not self._session.channels and not self.is_practice

    @property
    def may_publish(self) -> bool:
        return self._session.may_publish()

    @property
    def is_practice(self) -> bool:
        return self._session.app.home.practice

    def try_practice(self) -> None:
        self._session.practice_wanted.emit()

    def connect_channel(self) -> None:
        self._session.screen_wanted.emit(Screen.CHANNELS)

    def options_for_all(self, name: str) -> tuple[tuple[Option, ...], Any]:
        """The options for the whole import's "channel", "privacy" or "template", and the one that holds."""
        _ = self._session.words
        options = {
            "channel": tuple(
                Option(channel.id, channel.title)
                for channel in self._session.channels
                if self._session.may_edit(channel.id)
            ),
            "privacy": drafts.privacies(_),
            "template": self.preview.templates,
        }
        return (Option(None, _("Per product")), *options[name]), self._pending.for_all.get(name)

    def choose_for_all(self, name: str, value: str | None) -> None:
        self._pending.for_all[name] = value
        self.replan()

    @property
    def has_schedule(self) -> bool:
        return self._pending.schedule is not None

    def refresh(self) -> None:
        self.recovery.begin()
        # The queue may have taken or cancelled some of these clips meanwhile.
        self.replan()
        self.read_changed_configs()

    def replan(self) -> None:
        self.recovery.keep()
        self._planner.plan_all()
        self.changed.emit()

    # Starting

    @property
    def tally(self) -> str:
        _ = self._session.words
        if self._starter.is_sending:
            return self._starter.progress
        if self._planner.is_running and len(self.preview.clips) > _PLANNED_IN_A_BLINK:
            return _("Updating the preview…")
        return preview.tally(self.preview, _)

    @property
    def forecast(self) -> str:
        forecast = self.preview.forecast
        return timing_text.uploading_ends(forecast, self._session.words) if forecast else ""

    @property
    def going_public(self) -> str:
        """Empty where the first Start is still to ask."""
        clips, forecast = self.preview.going_public, self.preview.forecast
        if not forecast or (not (clips.scheduled or clips.at_once) and self.asks_privacy):
            return ""
        return timing_text.going_public(clips, forecast.made_at, self._session.words)

    @property
    def warnings(self) -> list[Note]:
        _ = self._session.words
        if self.needs_channel and not self.may_publish:
            return [Note(_("A manager must connect a channel before you can send clips."))]
        if self.needs_channel:
            practice = Action(_("Try the practice channel"), self.try_practice)
            connect = Action(_("Connect my channel"), self.connect_channel, is_main=True)
            return [Note(_("Connect a channel before you start."), actions=(practice, connect))]
        spread = partial(self.dialogs.set_schedule, gentle_spread())
        make_public = partial(self.choose_for_all, "privacy", Privacy.PUBLIC) if self.has_schedule else None
        return advice(
            self.preview,
            _,
            spread=spread,
            compare=self.dialogs.find_on_channel,
            make_public=make_public,
            remove=self.table.edits.remove,
        )

    @property
    def start_label(self) -> str:
        _, session = self._session.words, self._session
        channels = {*self.preview.channels, *self.preview.first_channels}
        needs_approval = not all(map(session.may_publish, channels or {None}))
        return _("Send for approval") if needs_approval else _("Start upload")

    @property
    def can_start(self) -> bool:
        is_busy = self._scans.is_running or self._starter.awaits_plan or self._starter.is_sending
        return bool(self.preview.ready or self.preview.queued_already) and not (
            is_busy or self.preview.is_partial
        )

    def start(self) -> None:
        """While clips are being sorted, it only leads to their review."""
        if self.sorting.is_open:
            self.sorting.leave()
        elif self.can_start:
            self._starter.start(self.preview)

    @property
    def asks_privacy(self) -> bool:
        return self._starter.lacks_privacy(self.preview.channels)

    def answer_first_start(self, privacy: str | None, made_for_kids: bool) -> None:
        # Whoever has just answered "private" must not see these clips go public because a folder says so.
        if privacy and (privacy != Privacy.PUBLIC or self._pending.for_all.get("privacy")):
            self._pending.for_all["privacy"] = privacy
        self._starter.answer(privacy, made_for_kids, self.preview)

    def open_link(self, link: str) -> None:
        self._session.link_wanted.emit(link)

    def _settled_preview(self) -> Preview | None:
        is_settled = not (self._planner.is_running or self._renewer.is_running or self.preview.is_partial)
        return self.preview if is_settled and not self.schedule.is_loading else None

    def _follow_schedule(self) -> None:
        if self._starter.awaits_plan:
            self._starter.send_when_planned()
        self.changed.emit()

    def _queued(self, clips: set[Path]) -> None:
        self.schedule.remember()
        self._pending.remove(clips)
        if self._pending.folders:
            self._settle()
        else:
            self._clear(keep_faults=True)
        self.started.emit()

    def _not_planned(self, problem: Problem) -> None:
        self._starter.stop_waiting()
        self._session.tell(problem)
        self.changed.emit()

    def _clear(self, *, keep_faults: bool = False) -> None:
        self.cancel_scan()
        self._pending.empty(keep_faults=keep_faults)
        self._settle()

    def _settle(self) -> None:
        """Neither Undo nor a crash brings back the clips that have left the list."""
        self.table.edits.clear()
        self.recovery.settle()
        self.replan()

    def _read(self, paths: Sequence[Path]) -> None:
        self.recovery.begin()
        self._scans.start(lambda: paths)

    def _glimpse(self, folders: list[ProductFolder]) -> None:
        self._pending.glimpse(folders)
        self._planner.plan_all()

    def _take(self, found: Found) -> None:
        self._pending.add(self.sorting.take_loose(found, is_last=not self._scans.is_running))
        if not self._scans.is_running:
            self._pending.glimpsed.clear()
        self._start_afresh()
        # A long scan leaves time to edit a folder that it has passed.
        self.read_changed_configs()

    def _renewing(self) -> Callable[[], Found]:
        session = self._session
        return partial(config_changes.read_changed, self._pending.as_read(), lambda: session.is_closed)

    def _renew(self, found: Found) -> None:
        if found:
            self._pending.renew(found)
            self._start_afresh()
        elif self._starter.awaits_plan and not self._renewer.is_outdated:
            self._starter.send_when_planned()

    def _start_afresh(self) -> None:
        self.table.forget_pictures()
        self.schedule.follow_folders()
        self.replan()

    def _plan_edits(self) -> None:
        self.recovery.keep()
        self._planner.request()
        self.changed.emit()

    def _show(self, planned: Preview) -> None:
        self.table.show(planned)
        self.recovery.keep()
        if self._starter.awaits_plan and not self._planner.is_outdated:
            self._starter.send_when_planned()
        self.changed.emit()
