from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QTimer

from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import CAN_PAUSE, CAN_RESUME, NEEDS_PERSON
from clipferry.domain.settings import MAX_WORKERS
from clipferry.features.queueing.commands import Pause, Resume
from clipferry.features.settings.commands import SetWorkers
from clipferry.gui.common.display_values import Action, Note, Option, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.dashboard.display_values import DashboardValues
from clipferry.gui.screens.dashboard.log_viewmodel import LogViewModel
from clipferry.gui.screens.dashboard.snapshot import DashboardSnapshot, read
from clipferry.gui.screens.dashboard.text import board_of
from clipferry.gui.screens.dashboard.today_viewmodel import TodayViewModel
from clipferry.gui.screens.queue.banners import PACING_WAITS
from clipferry.gui.screens.queue.batched_command_sender import BatchedCommandSender

_SOON_MS, _LIVELY_MS, _QUIET_MS = 300, 1000, 10_000


class DashboardViewModel(ScreenViewModel):
    max_workers = MAX_WORKERS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reader = Refresher(session, self._prepare, self._show, self._fail)
        self._reading: DashboardSnapshot | None = None
        self._failure: Problem | None = None
        self._has_changed = True
        self.board: DashboardValues | None = None
        self.tab = "today"
        self.today = TodayViewModel(session)
        self.log = LogViewModel(session)
        # Wound up again by each answer, and only while the overview is in sight.
        self.ticker = QTimer(self, singleShot=True)
        self.ticker.timeout.connect(self._reader.request)
        for signal in (session.queue_changed, session.settings_changed, session.status_changed):
            signal.connect(self._hear_change)

    def set_on_screen(self, is_on_screen: bool) -> None:
        self.ticker.stop()
        super().set_on_screen(is_on_screen)

    def refresh(self) -> None:
        if self.tab == "log":
            self.log.refresh()
        elif self.tab == "overview":
            self._reader.request()

    @property
    def tabs(self) -> list[Option]:
        _ = self._session.words
        return [Option("today", _("Today")), Option("overview", _("Upload status")), Option("log", _("Log"))]

    def show_tab(self, tab: str) -> None:
        self.tab = tab
        self.ticker.stop()
        self.refresh_if_on_screen()
        self.changed.emit()

    @property
    def is_empty(self) -> bool:
        reading = self._reading
        return reading is not None and not reading.tally.counts and not reading.tally.uploaded_today

    @property
    def workers(self) -> int:
        return self._session.settings.workers

    def set_workers(self, count: int) -> None:
        self._session.send(SetWorkers(worker_count=count))

    @property
    def actions(self) -> list[Action]:
        _, counts = self._session.words, self._reading.tally.counts if self._reading else {}
        resume = partial(self._session.send, Resume(scope="all"))
        offers = (
            (CAN_PAUSE, Action(_("Pause all"), self._pause, "pause")),
            (CAN_RESUME, Action(_("Resume all"), resume, "play", is_main=True)),
        )
        offered = [action for statuses, action in offers if any(map(counts.get, statuses))]
        return offered if self._session.may_publish() else []

    @property
    def notes(self) -> list[Note]:
        return list(self._notes())

    def open_count(self, key: str) -> None:
        if key in NEEDS_PERSON:
            self._session.needs_person_wanted.emit()
        else:
            self._to_queue.run()

    @property
    def _to_queue(self) -> Action:
        _ = self._session.words
        return Action(_("Open the queue"), partial(self._session.screen_wanted.emit, Screen.QUEUE))

    def _notes(self) -> Iterator[Note]:
        _, session, reading = self._session.words, self._session, self._reading
        problem = self._failure or (reading.status.halted_by if reading else None)
        if problem and not session.has_banner_for(problem):
            yield session.note(problem)
        if not reading:
            return
        for wait in reading.outlook.waits:
            is_routine = wait.code in PACING_WAITS
            yield Note(_.problem(wait)) if is_routine else session.note(wait, self._to_queue)
        if reading.forecast and reading.forecast.late:
            yield Note(_.late(reading.forecast), Tone.WARNING, actions=(self._to_queue,))
        if reading.status.role == "following":
            yield Note(_("Another copy of Clipferry is doing the uploads. This window follows along."))

    def _pause(self) -> None:
        _, session = self._session.words, self._session

        def warn(has_any: bool) -> None:
            if has_any:
                text = _("Paused. Clips that YouTube already has will still go public on time.")
                session.told.emit(Note(text, Tone.WARNING, actions=(self._to_queue,)))

        def paused(_result: object) -> None:
            session.compute(session.app.queries.has_any_to_publish, warn)

        session.shared(BatchedCommandSender).send(Pause(scope="all"), then=paused)

    def _hear_change(self) -> None:
        self._has_changed = True
        if self.ticker.remainingTime() > _LIVELY_MS:
            self.ticker.start(_SOON_MS)

    def _prepare(self) -> Callable[[], DashboardSnapshot]:
        has_changed, self._has_changed = self._has_changed, False
        return partial(read, self._session.app, self._reading, has_changed=has_changed)

    def _show(self, reading: DashboardSnapshot) -> None:
        is_first, self._reading, self._failure = self._reading is None, reading, None
        session = self._session
        self.board = board_of(reading, session.words, session.app.clock(), in_team=bool(session.team))
        pulse = reading.pulse
        is_moving = any(pulse.speeds) or pulse.is_sending
        self._announce(_LIVELY_MS if is_first or is_moving or self._has_changed else _QUIET_MS)

    def _fail(self, problem: Problem) -> None:
        self._failure, self._has_changed = problem, True
        self._announce(_QUIET_MS)

    def _announce(self, next_in_ms: int) -> None:
        if self.is_on_screen and self.tab == "overview":
            self.ticker.start(next_in_ms)
            self.changed.emit()
