from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from clipferry.domain.problems import Problem, uploads
from clipferry.domain.settings import MAX_WORKERS
from clipferry.domain.tasks import NEEDS_PERSON, Status, TaskView
from clipferry.gui import drafts
from clipferry.gui.display import Action, Note, Option, Row, Screen, Tone
from clipferry.gui.pictures import Pictures
from clipferry.gui.queue import overview, wording
from clipferry.gui.queue.controls import Controls
from clipferry.gui.queue.overview import Filter, Headline, Snapshot
from clipferry.gui.queue.pages import Pages
from clipferry.gui.queue.selection import Selection
from clipferry.gui.rows import Rows
from clipferry.gui.session import Refresher, Session
from clipferry.messages.commands import SetWorkers
from clipferry.messages.news import SystemStatus, TaskProgress

_TAB_STATUSES = {"uploading": {Status.ACTIVE}, "needs_you": NEEDS_PERSON, "uploaded": {Status.COMPLETED}}
_ROUTINE_WAITS = {uploads.PACED.code, uploads.ON_BREAK.code}


@dataclass(frozen=True)
class TaskDetails:
    title: str
    notes: tuple[Note, ...]
    actions: tuple[Action, ...]
    facts: tuple[tuple[str, str], ...]
    history: tuple[tuple[str, str], ...]


class QueueViewModel(QObject):
    changed = Signal()
    ticked = Signal()
    """A second has passed since a countdown was last read."""
    dead_letters_wanted = Signal()

    max_workers = MAX_WORKERS

    def __init__(self, session: Session, pictures: Pictures) -> None:
        super().__init__(session)
        self._session = session
        self._pictures = pictures
        self._since = session.app.clock()
        self._snapshot: Snapshot | None = None
        self._status: SystemStatus | None = None
        self._live: dict[str, TaskProgress] = {}
        self._live_before: dict[str, TaskProgress] = {}
        self._selected: TaskView | None = None
        self._pages = Pages(self.refresh)
        self._reader = Refresher(session, self._reading, self._show)
        self.tab = "current"
        self.batch_id: str | None = None
        self.search = ""
        self.controls = Controls(session, lambda: self._selected)
        self.selection = Selection(session, lambda: self._filter)
        self.rows = Rows(self._row, self)
        # Wound up only when a countdown is read, so it stops once none is on screen.
        self.ticker = QTimer(self, singleShot=True, interval=1000)
        self.ticker.timeout.connect(self._tick)
        self.selection.changed.connect(self._redraw)
        pictures.arrived.connect(self.rows.redraw)
        session.queue_changed.connect(self.refresh)
        session.settings_changed.connect(self.refresh)
        session.progressed.connect(self._progress)
        session.status_changed.connect(self._hear_status)
        self.refresh()

    def refresh(self) -> None:
        self._reader.request()

    def count(self, statuses: Iterable[Status]) -> int:
        return self._snapshot.summary.count(statuses) if self._snapshot else 0

    # The whole queue

    @property
    def is_empty(self) -> bool:
        return not (self._snapshot and self._snapshot.total)

    @property
    def headline(self) -> Headline | None:
        if not self._snapshot:
            return None
        headline = overview.headline(self._snapshot, self._session.words, self._session.app.clock())
        if headline.counts_down:
            self._wind_up()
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
        _, snapshot, status = self._session.words, self._snapshot, self._status
        halted: list[Problem] = [status.halted_by] if status and status.halted_by else []
        notes = [self.controls.note(problem) for problem in halted]
        if not snapshot:
            return notes
        for wait in snapshot.outlook.waits:
            note = self.controls.note(wait)
            is_routine = wait.code in _ROUTINE_WAITS
            notes.append(Note(f"{note.text} {note.detail}", Tone.INFO) if is_routine else note)
        notes += map(self.controls.notice, snapshot.notices)
        if snapshot.forecast and snapshot.forecast.late:
            notes.append(Note(_.late(snapshot.forecast), Tone.WARNING))
        if letters := len(snapshot.dead_letters):
            text = _.plural(
                "{count} command could not be carried out.",
                "{count} commands could not be carried out.",
                letters,
            )
            notes.append(
                Note(text, Tone.ERROR, actions=(Action(_("Show me"), self.dead_letters_wanted.emit),))
            )
        if status and status.role == "following":
            notes.append(
                Note(_("Another copy of Clipferry is doing the uploads. This window follows along."))
            )
        return notes

    @property
    def dead_letters(self) -> list[Note]:
        return list(map(self.controls.dead_letter, self._snapshot.dead_letters)) if self._snapshot else []

    @property
    def workers(self) -> int:
        return self._session.settings.workers

    def set_workers(self, count: int) -> None:
        self._session.send(SetWorkers(worker_count=count))

    @property
    def actions(self) -> tuple[Action, ...]:
        if not self._snapshot:
            return ()
        batch = next((batch for batch in self._snapshot.batches if batch.id == self.batch_id), None)
        return self.controls.for_many(
            self.batch_id, (batch or self._snapshot.summary).counts, self._snapshot.has_any_to_publish
        )

    def go_to_upload(self) -> None:
        self._session.screen_wanted.emit(Screen.UPLOAD)

    # The list

    @property
    def tabs(self) -> tuple[Option, ...]:
        _, stuck = self._session.words, self.count(NEEDS_PERSON)
        return (
            Option("current", _("Current")),
            Option("uploading", _.status(Status.ACTIVE)),
            Option("needs_you", _("Needs you") + (f" ({stuck:,})" if stuck else "")),
            Option("uploaded", _("Uploaded")),
            Option("all", _("All")),
        )

    @property
    def batches(self) -> tuple[Option, ...]:
        _, batches = self._session.words, self._snapshot.batches if self._snapshot else ()
        named = (Option(batch.id, f"{_.time(batch.created_at)} · {batch.name}") for batch in batches)
        return (Option(None, _("All batches")), *named)

    def show_tab(self, tab: str) -> None:
        self.tab, self._selected = tab, None
        self.refresh()

    def show_batch(self, batch_id: str | None) -> None:
        self.batch_id, self._selected = batch_id, None
        self.refresh()

    def show_matching(self, text: str) -> None:
        self.search, self._selected = text, None
        self.refresh()

    def show_current(self) -> None:
        self.batch_id, self.search = None, ""
        self.show_tab("current")

    def show_needs_person(self) -> None:
        self.batch_id, self.search = None, ""
        self.show_tab("needs_you")

    def select(self, position: int) -> None:
        if task := self._pages.at(position):
            self._selected = task
            self.selection.anchor_at(position)
            self._redraw()
            self.refresh()

    def pick(self, position: int, *, is_range: bool = False) -> None:
        """Adds a clip to those that are edited together, or takes it out."""
        if not self.selection.is_on:
            self.selection.begin(*([self._selected.id] if self._selected else []))
        if is_range:
            self.selection.extend_to(position)
        elif task := self._pages.at(position):
            self.selection.toggle(position, task.id)

    @property
    def list_actions(self) -> tuple[Action, ...]:
        _ = self._session.words
        several = Action(_("Edit several"), self.selection.begin, "checkbox-multiple-marked-outline")
        recent = Action(_("Recent edits"), self.controls.show_recent_edits, "history")
        return (recent,) if self.selection.is_on else (several, recent)

    @property
    def selection_actions(self) -> tuple[Action, ...]:
        _, selection = self._session.words, self.selection
        label = _.plural("Edit {count} clip", "Edit {count} clips", len(selection.ids))
        edit = Action(label, lambda: self.controls.edit_many(selection.ids), "pencil-outline", is_main=True)
        every = _("Select all {count} in this list", count=self.rows.rowCount())
        others = (
            Action(every, selection.take_all, "select-all"),
            Action(_("Stop selecting"), selection.end, "close"),
        )
        return (edit, *others) if selection.ids else others

    def details(self) -> TaskDetails | None:
        _, task, snapshot = self._session.words, self._selected, self._snapshot
        if not task or not snapshot:
            return None
        facts = (
            (_("Status"), _.status(task.status)),
            *wording.steps(task, _),
            (_("Channel"), self._session.channel_title(task.channel_id)),
            (_("Privacy"), drafts.visibility_badge(task.metadata, _).text),
            (_("File"), f"{task.file.name} · {_.size(task.bytes_total)}"),
        )
        notes = tuple(self.controls.note(problem, task) for problem in task.problems)
        history = wording.history(snapshot.activity if snapshot.chosen is task else (), _)
        return TaskDetails(task.metadata.title, notes, self.controls.for_task(task), facts, history)

    @property
    def _filter(self) -> Filter:
        return Filter(
            _TAB_STATUSES.get(self.tab),
            self.batch_id,
            self._since if self.tab == "current" else None,
            self.search.strip(),
        )

    def _reading(self) -> Callable[[], Snapshot]:
        app, pages = self._session.app, self._pages.numbers
        self._live_before = dict(self._live)
        chosen_id = self._selected.id if self._selected else None
        return partial(
            overview.take_snapshot, app, self._filter, pages, chosen_id, self._since, self._snapshot
        )

    def _show(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._pages.replace(snapshot.pages)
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
        self.rows.resize(snapshot.listed)
        self.changed.emit()

    def _is_current(self, snapshot: Snapshot) -> bool:
        """Whether the user has chosen no other clip or list since it was asked for."""
        if self._selected:
            return snapshot.chosen is not None and snapshot.chosen.id == self._selected.id
        return snapshot.shown == self._filter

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
        if wording.counts_down(task, now):
            self._wind_up()
        row = wording.task_row(task, self._session.channel_title(task.channel_id), self._session.words, now)
        chosen = self.selection.ids if self.selection.is_on else {self._selected and self._selected.id}
        stamp = "✓" if task.id in self.selection.ids else ""
        return replace(row, picture=self._pictures.of(task.file), stamp=stamp, is_selected=task.id in chosen)

    def _progress(self, progress: TaskProgress) -> None:
        self._live[progress.task_id] = progress
        self.rows.redraw()

    def _hear_status(self, status: SystemStatus) -> None:
        self._status = status
        self.changed.emit()

    def _wind_up(self) -> None:
        if not self.ticker.isActive():
            self.ticker.start()

    def _tick(self) -> None:
        self.rows.redraw()
        self.ticked.emit()
