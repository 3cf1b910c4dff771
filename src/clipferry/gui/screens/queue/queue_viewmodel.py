from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from clipferry.bus.events import SystemStatus, TaskProgress
from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import Status, TaskView
from clipferry.domain.settings import MAX_WORKERS
from clipferry.features.queueing.service import QueueingService
from clipferry.features.settings.commands import SetWorkers
from clipferry.gui.common.display_values import Action, Note, Option, Row, Tone
from clipferry.gui.common.lazy_list_model import LazyListModel
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.channels.sign_in_ends_viewmodel import SignInEndsViewModel
from clipferry.gui.screens.queue import overview, text
from clipferry.gui.screens.queue.actions_viewmodel import ActionsViewModel
from clipferry.gui.screens.queue.banners import banners
from clipferry.gui.screens.queue.details import TaskDetails, details_of
from clipferry.gui.screens.queue.filter_viewmodel import FilterViewModel
from clipferry.gui.screens.queue.overview import Headline, Snapshot
from clipferry.gui.screens.queue.page_cache import PAGE, PageCache
from clipferry.gui.screens.queue.selection_viewmodel import SelectionViewModel
from clipferry.gui.screens.scheduling.reschedule_viewmodel import RescheduleViewModel


class QueueViewModel(ScreenViewModel):
    ticked = Signal()
    """The headline, or a countdown that was read, is out of date."""
    export_wanted = Signal(str)
    """With a name for the file. Answered with `export`."""

    max_workers = MAX_WORKERS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pictures = session.shared(PictureCache)
        self._since = session.app.clock()
        self._snapshot: Snapshot | None = None
        self._status: SystemStatus | None = None
        self._live: dict[str, TaskProgress] = {}
        self._live_before: dict[str, TaskProgress] = {}
        self._selected: TaskView | None = None
        self._reader = Refresher(session, self._reading, self._show, self._not_read)
        self._pages = PageCache(self._reader.request)
        self._is_stale, self._reads_pages_alone = True, False
        self._after_refresh: list[Callable[[], object]] = []
        self.filters = FilterViewModel(session, self._since)
        self.controls = ActionsViewModel(session, lambda: self._selected)
        self.selection = SelectionViewModel(session, lambda: self.filters.listing)
        self.reschedule = RescheduleViewModel(session)
        self.rows = LazyListModel(self._row, self)
        # Wound up only when a countdown is read, so it stops once none is on screen.
        self.ticker = QTimer(self, singleShot=True)
        self.ticker.timeout.connect(self._tick)
        self.filters.changed.connect(self._browse)
        self.reschedule.changed.connect(self.changed)
        self.reschedule.moved.connect(self.selection.end)
        self.controls.bulk.deleted.connect(self.selection.end)
        self.controls.bulk.batches.progressed.connect(self.ticked)
        self.selection.changed.connect(self._redraw)
        self._pictures.arrived.connect(self.rows.redraw)
        session.queue_changed.connect(self.refresh)
        session.settings_changed.connect(self.refresh)
        session.team_changed.connect(self._redraw)
        session.progressed.connect(self._progress)
        session.status_changed.connect(self._hear_status)
        self.refresh()

    def refresh(self) -> None:
        self._is_stale = True
        self._reader.request()

    def after_refresh(self, then: Callable[[], object]) -> None:
        """Calls `then` once the counts hold all that is stored by now."""
        self._after_refresh.append(then)
        self.refresh()

    def count(self, statuses: Iterable[Status]) -> int:
        return self._snapshot.summary.count(statuses) if self._snapshot else 0

    # The whole queue

    @property
    def is_loaded(self) -> bool:
        return self._snapshot is not None

    @property
    def is_empty(self) -> bool:
        return not (self._snapshot and self._snapshot.total)

    @property
    def needing_person(self) -> int:
        """Failures, reviews, failed later steps and dead letters."""
        return self._snapshot.troubled + len(self._snapshot.dead_letters) if self._snapshot else 0

    @property
    def headline(self) -> Headline | None:
        if not self._snapshot:
            return None
        if progress := self.controls.bulk.batches.progress:
            return overview.changing(*progress)
        headline = overview.headline(self._snapshot, self._session.words, self._session.app.clock())
        if headline.counts_down and (next_at := self._snapshot.outlook.next_at):
            self._wind_up(next_at)
        return headline

    @property
    def quota(self) -> str:
        return overview.quota_left(self._snapshot.quota, self._session.words) if self._snapshot else ""

    @property
    def forecast(self) -> str:
        forecast = self._snapshot and self._snapshot.forecast
        return self._session.words.forecast(forecast) if forecast and forecast.clips else ""

    @property
    def banners(self) -> list[Note]:
        status = self._status
        is_told = status and status.halted_by and self._session.has_banner_for(status.halted_by)
        of_queue = banners(self._snapshot, None if is_told else status, self.controls, self._session.words)
        forecast = self._snapshot.forecast if self._snapshot else None
        renewals = self._session.shared(SignInEndsViewModel).queue_banners(forecast) if forecast else []
        return [*self.reschedule.notes, *of_queue, *renewals]

    @property
    def dead_letters(self) -> list[Note]:
        return list(map(self.controls.dead_letter, self._snapshot.dead_letters)) if self._snapshot else []

    @property
    def workers(self) -> int:
        return self._session.settings.workers

    @property
    def may_publish(self) -> bool:
        return self._session.may_publish()

    def set_workers(self, count: int) -> None:
        self._session.send(SetWorkers(worker_count=count))

    @property
    def actions(self) -> tuple[Action, ...]:
        if not self._snapshot:
            return ()
        batch_id = self.filters.batch_id
        batch = next((batch for batch in self._snapshot.batches if batch.id == batch_id), None)
        counts = (batch or self._snapshot.summary).counts
        return self.controls.for_many(batch_id, counts, self._snapshot.has_any_to_publish)

    # The list

    @property
    def tabs(self) -> tuple[Option, ...]:
        _, stuck = self._session.words, self.needing_person
        return (
            Option("current", _("Current")),
            Option("needs_you", _("Needs you") + (f" ({stuck:,})" if stuck else "")),
            Option("all", _("All")),
        )

    @property
    def batches(self) -> tuple[Option, ...]:
        _, batches = self._session.words, self._snapshot.batches if self._snapshot else ()
        named = (Option(batch.id, f"{_.time(batch.created_at)} · {batch.name}") for batch in batches)
        return (Option(None, _("All batches")), *named)

    @property
    def is_list_read(self) -> bool:
        """Until it is, the rows on screen are those of the list that was left."""
        return self._snapshot is not None and self._snapshot.shown == self.filters.listing

    def show_current(self) -> None:
        self.filters.show_only("current")

    def show_needs_person(self) -> None:
        self.filters.show_only("needs_you")

    def select(self, position: int) -> None:
        if self.is_list_read and (task := self._pages.at(position)):
            self._selected = task
            self.selection.anchor_at(position)
            self._redraw()
            self.refresh()

    def pick(self, position: int, *, is_range: bool = False) -> None:
        """Adds a clip to those that are acted on together, or takes it out."""
        if not self.is_list_read:
            return
        if not self.selection.is_on:
            self.selection.begin(*([self._selected.id] if self._selected else []))
        if is_range:
            self.selection.extend_to(position)
        elif task := self._pages.at(position):
            self.selection.toggle(position, task.id)

    def menu_at(self, position: int) -> tuple[Action, ...]:
        """For all selected clips where this is one of them, else for this one."""
        if not self.is_list_read or not (task := self._pages.at(position)):
            return ()
        if task.id in self.selection.ids:
            return self.selection_actions
        self.selection.end()
        self.select(position)
        return self.controls.for_task(task)

    def delete(self) -> None:
        chosen = [self._selected.id] if self._selected and self.controls.may_withdraw(self._selected) else []
        if ids := self.selection.ids if self.selection.is_on else chosen:
            self.controls.bulk.delete(ids)

    def export(self, file: Path) -> None:
        session, _ = self._session, self._session.words
        saved = Note(_("The list is saved as {file}.", file=str(file)), Tone.GOOD)
        export = partial(session.app.service(QueueingService).export, self.filters.listing, file)
        session.compute(export, lambda _none: session.told.emit(saved))

    @property
    def list_actions(self) -> tuple[Action, ...]:
        _ = self._session.words
        name = f"clipferry-queue-{self._session.app.clock().astimezone(_.zone):%Y-%m-%d}.csv"
        return (
            Action(_("Select several"), self.selection.begin, "checkbox-multiple-marked-outline"),
            Action(_("Recent edits"), self.controls.show_recent_edits, "history"),
            Action(_("Save CSV"), partial(self.export_wanted.emit, name), "file-delimited-outline", name),
        )

    @property
    def selection_actions(self) -> tuple[Action, ...]:
        _, ids = self._session.words, self.selection.ids
        label = _.plural("Edit {count} clip", "Edit {count} clips", len(ids))
        edit = Action(label, partial(self.controls.edit_many, ids), "pencil-outline", is_main=True)
        return (*self.reschedule.actions(ids), *self.controls.bulk.actions(ids), edit) if ids else ()

    @property
    def selection_choices(self) -> tuple[Action, ...]:
        _ = self._session.words
        every = _("Select all {count} in this list", count=self.rows.rowCount())
        stop = Action(_("Stop selecting"), self.selection.end, "close")
        return (
            (Action(every, self.selection.take_all, "select-all"), stop) if self.rows.rowCount() else (stop,)
        )

    def details(self) -> TaskDetails | None:
        task, snapshot = self._selected, self._snapshot
        if not task or not snapshot:
            return None
        activity = snapshot.activity if snapshot.chosen is task else ()
        return details_of(task, activity, self.controls, self._session)

    def _browse(self) -> None:
        self._selected = None
        self.selection.anchor_at(0)
        self.refresh()

    def _reading(self) -> Callable[[], Snapshot]:
        app, pages = self._session.app, self._pages.numbers
        self._reads_pages_alone = not self._is_stale
        if self._snapshot and self._reads_pages_alone:
            return partial(overview.with_pages, app, self._snapshot, pages)
        self._is_stale, self._live_before = False, dict(self._live)
        chosen_id = self._selected.id if self._selected else None
        return partial(
            overview.take_snapshot, app, self.filters.listing, pages, chosen_id, self._since, self._snapshot
        )

    def _show(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._pages.replace(snapshot.pages)
        if self._reads_pages_alone:
            self.rows.redraw()
            return
        active = {
            task.id for page in snapshot.pages.values() for task in page if task.status is Status.ACTIVE
        }
        # Progress that was heard after the reading began is newer than the snapshot.
        self._live = {
            task_id: live
            for task_id, live in self._live.items()
            if task_id in active or live is not self._live_before.get(task_id)
        }
        if self._is_current(snapshot):
            self._selected = snapshot.chosen
        if snapshot.listed is None:
            self.rows.resize(PAGE * (max(snapshot.pages) + 1))
            self.refresh()
        else:
            self.rows.resize(snapshot.listed)
        self.changed.emit()
        while self._after_refresh and not self._is_stale:
            self._after_refresh.pop()()

    def _not_read(self, problem: Problem) -> None:
        self._is_stale = True
        self._session.tell(problem)

    def _is_current(self, snapshot: Snapshot) -> bool:
        """Whether the user has chosen no other clip or list since it was asked for."""
        chosen_id = self._selected.id if self._selected else None
        return snapshot.asked_id == chosen_id and snapshot.shown == self.filters.listing

    def _redraw(self) -> None:
        self.rows.redraw()
        self.changed.emit()

    def _row(self, position: int) -> Row | None:
        if self._session.is_closed or not (task := self._pages.at(position)):
            return None
        now = self._session.app.clock()
        live = self._live.get(task.id)
        if task.status is Status.ACTIVE and live and live.bytes_uploaded >= task.bytes_sent:
            task = task.model_copy(update={"bytes_sent": live.bytes_uploaded, "speed_bps": live.speed_bps})
        if task.not_before and text.counts_down(task, now):
            self._wind_up(task.not_before)
        channel, assignee = self._session.channel_title(task.channel_id), self._session.assignee_of(task.id)
        row = text.task_row(task, channel, self._session.words, now, assignee)
        chosen = self.selection.ids if self.selection.is_on else {self._selected and self._selected.id}
        stamp = "✓" if task.id in self.selection.ids else ""
        return row._replace(picture=self._pictures.of(task.file), stamp=stamp, is_selected=task.id in chosen)

    def _progress(self, progress: TaskProgress) -> None:
        self._live[progress.task_id] = progress
        if self._pages.holds(progress.task_id):
            self.rows.redraw()

    def _hear_status(self, status: SystemStatus) -> None:
        self._status = status
        self.changed.emit()

    def _wind_up(self, until: datetime) -> None:
        soon = text.tick_ms(until, self._session.app.clock())
        if not self.ticker.isActive() or soon < self.ticker.interval():
            self.ticker.start(soon)

    def _tick(self) -> None:
        self.rows.redraw()
        self.ticked.emit()
