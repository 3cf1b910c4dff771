"""The import's schedule as one drop-down, which starts on the last import's pattern.

The scheduling feature is imported on first use, since this screen is the first to be painted.
"""

from collections.abc import Callable
from datetime import time

from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.gui.common.display_values import SCHEDULED, Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.scheduling.text import pattern_in_words
from clipferry.gui.screens.upload.dialog_launcher import DialogLauncher
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.table.table_viewmodel import TableViewModel

MORE = "more"
_DAILY = tuple(
    Schedule(per_day=clips, between=(time(first), time(last)), min_gap_minutes=60)
    for clips, first, last in ((1, 19, 19), (2, 12, 19), (3, 12, 20), (5, 9, 21))
)


class ScheduleChoiceViewModel(ScreenViewModel):
    def __init__(
        self,
        session: Session,
        pending: PendingImport,
        table: TableViewModel,
        dialogs: DialogLauncher,
        replan: Callable[[], None],
    ) -> None:
        super().__init__(session)
        self._pending, self._table, self._dialogs, self._replan = pending, table, dialogs, replan
        self._last: Schedule | None = None
        self._has_times_in_files = False
        self.is_loading = False
        """Start waits for it, or clips that should follow it would go public at once."""

    @property
    def chosen(self) -> Schedule | None:
        return self._pending.schedule

    @property
    def options(self) -> list[Option]:
        _, schedules = self._session.words, list[Schedule]()
        for schedule in (self.chosen, self._last):
            if schedule and schedule not in (*schedules, *_DAILY):
                schedules.append(schedule)
        return [
            Option(None, _("Per product") if self._has_times_in_files else _("No schedule")),
            *(Option(each, pattern_in_words(each, _)) for each in (*schedules, *_DAILY)),
            Option(MORE, _("Other times, or another order…")),
        ]

    def choose(self, value: Schedule | str | None) -> None:
        if isinstance(value, str):
            self._open_dialog()
        else:
            self._dialogs.set_schedule(value)

    def follow_folders(self) -> None:
        """Called when folders have been read. Times that their files give beat the last pattern."""
        self._has_times_in_files = self._pending.has_times_in_files
        if not self._pending.is_schedule_chosen and not self.is_loading:
            self.is_loading = True
            self._session.compute(self._read_last, self._offer, lambda _problem: self._offer(None))

    def remember(self) -> None:
        """Called when clips have been queued."""
        from clipferry.features.scheduling.commands import RememberSchedule

        if self._pending.is_schedule_chosen and (self.chosen or not self._has_times_in_files):
            self._session.send(RememberSchedule(schedule=self.chosen))

    def _read_last(self) -> Schedule | None:
        from clipferry.features.scheduling.service import SchedulingService

        return self._session.app.service(SchedulingService).last_schedule()

    def _offer(self, last: Schedule | None) -> None:
        self._last, self.is_loading = last, False
        wanted = None if self._has_times_in_files else last
        if not self._pending.is_schedule_chosen and wanted != self.chosen:
            self._pending.schedule = wanted
            self._replan()
        self.changed.emit()

    def _open_dialog(self) -> None:
        listed = [next(iter(each.unsent), each.copies[0]) for each in self._table.preview.new]
        clips = [clip for clip in listed if self._takes_a_time(clip)] or listed
        current = self.chosen
        first_at = min(filter(None, (clip.metadata.publish_at for clip in clips)), default=None)
        if current and not current.start:
            current = current.model_copy(update={"start": first_at})
        self._dialogs.schedule(clips, current)
        # The drop-down goes back to what holds.
        self.changed.emit()

    def _takes_a_time(self, clip: PlannedClip) -> bool:
        typed = self._pending.typed.get(clip.clip.path, {})
        return (
            clip.will_upload and "publish_at" not in typed and typed.get("visibility", SCHEDULED) == SCHEDULED
        )
