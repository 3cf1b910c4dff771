"""One open data folder, as the ViewModels see it: everything reaches them on the GUI thread."""

import threading
from collections.abc import Callable, Collection
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from loguru import logger
from PySide6.QtCore import QObject, Qt, Signal, SignalInstance

from clipferry.app.application import Application
from clipferry.bus import events
from clipferry.bus.command import Command, R
from clipferry.bus.envelope import Message, Payload
from clipferry.domain.channel import Channel
from clipferry.domain.problems import Level, Problem, Refusal, data
from clipferry.domain.topics import QUEUE_TOPICS, Topic
from clipferry.engine.crashes import problem_of
from clipferry.features.settings.commands import SetSettings
from clipferry.gui.common.autosave import Autosave
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui_yield import run_thread_in_slices, yield_to_gui
from clipferry.store.files.settings_defaults import settings_file

if TYPE_CHECKING:
    from clipferry.gui.screens.team.team_status_viewmodel import TeamStatusViewModel

T = TypeVar("T")
Refused = Callable[[Problem], object]

_LONGEST_HOLD_SECONDS = 10
"""A start that fails halfway releases nothing, and its threads must still end."""
_LONGEST_YIELD_SECONDS = 0.1


class _TopicSignal(QObject):
    changed = Signal()


class Session(QObject):
    channels_changed = Signal()
    settings_changed = Signal()
    text_sources_changed = Signal()
    """A default template or the link numbers have changed, which outdates a preview."""
    team_changed = Signal()
    progressed = Signal(object)
    queueing_progressed = Signal(object)
    status_changed = Signal(object)
    sign_in_url_known = Signal(str)
    closing = Signal()
    """Commands are still carried out, but no answer arrives any more."""

    # What a screen wants of the shell.
    told = Signal(object)
    asked = Signal(object)
    link_wanted = Signal(str)
    screen_wanted = Signal(str)
    needs_person_wanted = Signal()
    practice_wanted = Signal()
    reopening_wanted = Signal(object)
    """The data folder has joined a team or left one. With the note to show afterwards."""
    tab_wanted = Signal(str, str)
    """With a screen, and the tab of it to show."""
    shortcuts_wanted = Signal()
    support_file_wanted = Signal()
    upload_wanted = Signal(list)
    """With the paths to put on the Upload screen."""
    review_wanted = Signal()
    """Every new clip of every product is to be put on the Upload screen."""
    sorting_wanted = Signal(list)
    """With the videos, or folders of them, to sort into products. With none, those of last time."""
    crashed = Signal(object)
    """With an error that nothing expected, which is in the log."""

    _arrived = Signal(object)

    def __init__(self, app: Application, parent: QObject | None = None, *, held: bool = False) -> None:
        """While it is `held`, what is to be computed waits for `release`."""
        super().__init__(parent)
        self.app = app
        self.settings = app.settings
        self.words = app.words
        # A team's server may be slow or away, so the GUI thread never asks it.
        self.channels = [] if app.home.is_in_team else app.queries.channels()
        self.is_closed = False
        self._shared: dict[object, Any] = {}
        self.autosave = Autosave(app.home.folder, lambda: self.settings.desktop.autosave_seconds, self)
        self._released = threading.Event()
        if not held:
            self.release()
        self._pool = ThreadPoolExecutor(4, "window", self._start_thread)
        self._channels_reader = Refresher(self, lambda: app.queries.channels, self._follow_channels)
        self._topic_signals: dict[frozenset[Topic], _TopicSignal] = {}
        self.queue_changed = self.changes_to(*QUEUE_TOPICS)
        # A hold can sign a channel out.
        self.changes_to(Topic.CHANNELS, Topic.LIMITS, Topic.TEAM).connect(self._channels_reader.request)
        self._arrived.connect(self._call, Qt.ConnectionType.QueuedConnection)
        patterns = ("state.*", events.TaskProgress.TYPE, events.QueueingProgress.TYPE, events.SignInUrl.TYPE)
        self._unsubscribes = [app.bus.subscribe(pattern, self._hear) for pattern in patterns]
        self.team: TeamStatusViewModel | None = None
        if app.home.is_in_team:
            # Imported here since it loads PostgreSQL's libraries, which would slow every seller's start.
            from clipferry.gui.screens.team import team_status_viewmodel

            self.team = team_status_viewmodel.TeamStatusViewModel(self)

    def shared(self, kind: Callable[["Session"], T]) -> T:
        """This session's one instance of a ViewModel or cache, built on first use."""
        if kind not in self._shared:
            self._shared[kind] = kind(self)
        instance: T = self._shared[kind]
        return instance

    def release(self) -> None:
        self._released.set()

    def changes_to(self, *topics: Topic) -> SignalInstance:
        """A signal that stored data of one of these kinds may have changed."""
        if (key := frozenset({*topics, Topic.EVERYTHING})) not in self._topic_signals:
            self._topic_signals[key] = _TopicSignal(self)
        return self._topic_signals[key].changed

    def announce_changes(self, topics: Collection[Topic]) -> None:
        for followed, signal in list(self._topic_signals.items()):
            if not followed.isdisjoint(topics):
                signal.changed.emit()

    def may_edit(self, channel_id: str | None = None) -> bool:
        """On that channel, or on any."""
        return not self.team or self.team.may_edit(channel_id)

    def may_publish(self, channel_id: str | None = None) -> bool:
        return not self.team or self.team.may_publish(channel_id)

    def assignee_of(self, task_id: str) -> str:
        return self.team.assignees.get(task_id, "") if self.team else ""

    def has_banner_for(self, problem: Problem) -> bool:
        """The shell tells of a lost team or damaged settings once, above every screen, while it lasts."""
        if problem.code in data.UNUSABLE_SETTINGS:
            return True
        return self.team is not None and self.team.is_outage(problem)

    def send(
        self, command: Command[R], then: Callable[[R], object] | None = None, refused: Refused | None = None
    ) -> None:
        """A refusal is told to the user, unless `refused` takes it."""
        self._follow(self.app.send(command), then, refused)

    def compute(
        self, work: Callable[[], T], then: Callable[[T], object] | None = None, refused: Refused | None = None
    ) -> None:
        """Runs `work` off the GUI thread, and `then` on it."""
        if not self.is_closed:
            self._follow(self._pool.submit(work), then, refused)

    def compute_detached(self, work: Callable[[], T], then: Callable[[T], object], refused: Refused) -> None:
        """Like `compute`, on a thread that closing does not wait for. For work that may stall."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        self._follow(future, then, refused)
        threading.Thread(target=run, name="window-detached", daemon=True).start()

    def change_settings(
        self, values: dict[str, Any], then: Callable[[], object] | None = None, refused: Refused | None = None
    ) -> None:
        def changed(_result: object) -> None:
            self._read_settings()
            if then:
                then()

        if self.team and self.team.trouble:
            # A command is noted on the server, but the settings are this computer's own.
            self.compute(partial(settings_file(self.app.home).change, values), changed, refused)
        else:
            self.send(SetSettings(values=values), changed, refused)

    def settings_banners(self) -> list[Note]:
        if not (damage := self.settings.damage):
            return []
        _, file = self.words, settings_file(self.app.home)
        if damage.code in data.RESTORABLE_SETTINGS:
            label, fix = _("Use the last good settings"), file.restore
        else:
            label, fix = _("Use the default settings"), file.reset
        action = Action(label, partial(self.compute, fix, lambda _done: self._read_settings()), "restore")
        return [self.note(damage, action)]

    def checkpoint(self) -> None:
        """For a long job to call often, so that it lets the window draw, and ends when the session does."""
        if self.is_closed:
            raise CancelledError
        yield_to_gui()

    def post(self, call: Callable[[], object]) -> None:
        """Runs `call` on the GUI thread, from any thread."""
        if not self.is_closed:
            self._arrived.emit(call)

    def note(self, problem: Problem, *actions: Action) -> Note:
        return Note(self.words.cause(problem), tone_of(problem), self.words.fix(problem), actions)

    def tell(self, problem: Problem) -> None:
        if not self.has_banner_for(problem):
            self.told.emit(self.note(problem))

    def channel_title(self, channel_id: str | None) -> str:
        return next(
            (channel.title for channel in self.channels if channel.id == channel_id), channel_id or ""
        )

    def read_channels(self) -> None:
        if self.team:
            self._channels_reader.request()
        else:
            self._take_channels(self.app.queries.channels())

    def close(self) -> None:
        """Ends the window's own work. The application is its opener's to close."""
        self.closing.emit()
        self.autosave.close()
        self.is_closed = True
        for unsubscribe in self._unsubscribes:
            unsubscribe()
        self._pool.shutdown(wait=False, cancel_futures=True)
        self.release()
        self._pool.shutdown()

    def _start_thread(self) -> None:
        self._released.wait(_LONGEST_HOLD_SECONDS)
        run_thread_in_slices(self._wait_until_idle)

    def _wait_until_idle(self) -> None:
        is_idle = threading.Event()
        self.post(is_idle.set)
        is_idle.wait(0 if self.is_closed else _LONGEST_YIELD_SECONDS)

    def _follow(self, future: Future[T], then: Callable[[T], object] | None, refused: Refused | None) -> None:
        # It does not close over `future`: that cycle would keep each answer until a full garbage collection.
        def settle(done: Future[T]) -> None:
            error = done.exception()
            if isinstance(error, Refusal):
                (refused or self.tell)(error.problem)
            elif error:
                logger.opt(exception=error).error("window.crashed")
                self.crashed.emit(error)
                (refused or self.tell)(problem_of(error))
            elif then:
                then(done.result())

        future.add_done_callback(lambda done: None if done.cancelled() else self.post(partial(settle, done)))

    def _follow_channels(self, channels: list[Channel]) -> None:
        """They seldom differ. When they do they are read anew, since this answer may be old by now."""
        if self.team:
            self._take_channels(channels)
        elif channels != self.channels:
            self.read_channels()

    def _take_channels(self, channels: list[Channel]) -> None:
        if channels != self.channels:
            self.channels = channels
            self.channels_changed.emit()

    def _call(self, call: Callable[[], object]) -> None:
        if not self.is_closed:
            call()

    def _hear(self, message: Message) -> None:
        self.post(partial(self._announce, message.payload))

    def _announce(self, payload: Payload) -> None:
        match payload:
            case events.QueueUpdate():
                self.announce_changes(payload.topics)
            case events.SettingsChanged():
                self._read_settings()
            case events.TaskProgress():
                self.progressed.emit(payload)
            case events.QueueingProgress():
                self.queueing_progressed.emit(payload)
            case events.SystemStatus():
                self.status_changed.emit(payload)
            case events.SignInUrl():
                self.sign_in_url_known.emit(payload.url)

    def _read_settings(self) -> None:
        if (settings := self.app.settings) != self.settings:
            self.settings, self.words = settings, self.app.words
            self.settings_changed.emit()


class Refresher(Generic[T]):
    """Keeps one answer up to date off the GUI thread. Many requests during one run cause one more run."""

    def __init__(
        self,
        session: Session,
        prepare: Callable[[], Callable[[], T]],
        show: Callable[[T], object],
        fail: Refused | None = None,
    ) -> None:
        """`prepare` reads the ViewModel's state on the GUI thread, and returns the work."""
        self._session = session
        self._prepare = prepare
        self._show = show
        self._tell = fail or session.tell
        self.is_running = False
        self.is_outdated = False
        """While `show` runs: whether a newer answer is to follow."""

    def request(self) -> None:
        self.is_outdated = self.is_running
        if not self.is_running:
            self.is_running = True
            self._session.compute(self._prepare(), self._finish, self._fail)

    def _finish(self, answer: T) -> None:
        self.is_running = False
        self._show(answer)
        if self.is_outdated:
            self.request()

    def _fail(self, problem: Problem) -> None:
        self.is_running = False
        self._tell(problem)


def tone_of(problem: Problem) -> Tone:
    return Tone.ERROR if problem.level is Level.ERROR else Tone.WARNING
