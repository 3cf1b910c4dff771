from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer, Signal

from clipferry import __version__
from clipferry.domain.problems import Problem
from clipferry.features.updates.model import Release
from clipferry.features.updates.problems import DID_NOT_START
from clipferry.features.updates.service import UpdatesService, why_no_updates
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session

T = TypeVar("T")


class UpdateStage(Enum):
    RESTING = auto()
    CHECKING = auto()
    FETCHING = auto()
    WAITING = auto()
    INSTALLING = auto()


class _Abandoned(Exception):
    """The window has closed."""


class UpdatesViewModel(ScreenViewModel):
    installed = Signal()
    """The program is to start again."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._updates = UpdatesService(session.app.home, session.app.clock)
        self._off = why_no_updates()
        self._stage = UpdateStage.RESTING
        self._release: Release | None = None
        self._problem: Problem | None = None
        self._is_newest = False
        self._percent = 0
        self._daily = QTimer(self, singleShot=True)
        self._daily.setTimerType(Qt.TimerType.PreciseTimer)
        self._daily.timeout.connect(self._check_if_due)
        session.status_changed.connect(self._install_if_idle)

    @property
    def is_possible(self) -> bool:
        return self._off is None

    @property
    def needs_consent(self) -> bool:
        return self._consent == "ask"

    @property
    def version(self) -> str:
        _ = self._session.words
        return _("Version {number}", number=__version__)

    @property
    def can_check(self) -> bool:
        return self.is_possible and self._stage is UpdateStage.RESTING

    @property
    def whats_new(self) -> str:
        return self._release.notes_in(self._session.words.language) if self._release else ""

    @property
    def percent(self) -> int | None:
        return self._percent if self._stage is UpdateStage.FETCHING else None

    @property
    def notes(self) -> list[Note]:
        _ = self._session.words
        if self._off:
            return [Note(_.cause(self._off), Tone.INFO, _.fix(self._off))]
        if self._stage is not UpdateStage.RESTING:
            return [self._activity()]
        notes = [self._session.note(self._problem)] if self._problem else []
        if release := self._release:
            how = _("Clipferry downloads it, waits until no clip is uploading, and starts again.")
            update = Action(_("Update Clipferry"), self.update, "download", is_main=True)
            notes.append(Note(self._offer(release), Tone.INFO, how, (update,)))
        elif self._is_newest:
            notes.append(Note(_("You have the newest version."), Tone.GOOD))
        return notes

    def start(self) -> None:
        """From now on it checks once a day, if the user has agreed."""
        self._session.settings_changed.connect(self._check_if_due)
        self._session.compute(self._updates.prune)
        self._check_if_due()

    def consent(self, is_given: bool) -> None:
        self._session.change_settings({"updates.check": "daily" if is_given else "never"})

    def check(self) -> None:
        if self.can_check:
            self._begin(UpdateStage.CHECKING, self._updates.check, self._show)

    def update(self) -> None:
        if (release := self._release) and self._stage is UpdateStage.RESTING:
            self._percent = 0
            prepare = partial(self._updates.prepare, release, partial(self._hear_progress, release))
            self._begin(UpdateStage.FETCHING, prepare, self._wait)

    @property
    def _consent(self) -> str:
        is_off = self._off or self._session.app.home.practice
        return "never" if is_off else self._session.settings.updates.check

    def _check_if_due(self) -> None:
        self._daily.stop()
        if self._consent != "daily":
            return
        wait = self._updates.until_next_check().total_seconds()
        if not wait and self.can_check:
            self._begin(UpdateStage.CHECKING, self._updates.check_unasked, self._announce)
        self._daily.start(round((wait or 24 * 3600) * 1000) + 5000)

    def _offer(self, release: Release) -> str:
        _ = self._session.words
        return _("Version {number} is available.", number=release.version)

    def _activity(self) -> Note:
        _ = self._session.words
        if self._stage is UpdateStage.CHECKING:
            return Note(_("Looking for a new version…"), Tone.PLAIN)
        if self._stage is not UpdateStage.FETCHING:
            detail = _("Clipferry starts again by itself as soon as no clip is uploading.")
            return Note(_("The update is ready."), Tone.GOOD, detail)
        if self._release and self._percent < 100:
            return Note(_("Downloading {size}…", size=_.size(self._release.size)), Tone.PLAIN)
        return Note(_("Making sure that the new version starts…"), Tone.PLAIN)

    def _show(self, release: Release | None) -> None:
        self._release, self._is_newest = release, release is None
        self._enter(UpdateStage.RESTING)

    def _announce(self, release: Release | None) -> None:
        self._show(release)
        if release:
            _ = self._session.words
            see = Action(_("See what is new"), self._show_in_settings, is_main=True)
            self._session.told.emit(Note(self._offer(release), actions=(see,)))

    def _hear_progress(self, release: Release, bytes_here: int) -> None:
        if self._session.is_closed:
            raise _Abandoned
        if (percent := bytes_here * 100 // release.size) != self._percent:
            self._percent = percent
            self._session.post(self.changed.emit)

    def _wait(self, _nothing: None) -> None:
        self._enter(UpdateStage.WAITING)
        self._install_if_idle()

    def _install_if_idle(self) -> None:
        app = self._session.app
        status = app.orchestrator.status
        if self._stage is UpdateStage.WAITING and self._release and not status.workers_busy:
            worked_here = app.home if status.role == "working" else None
            install = partial(self._updates.install, self._release, worked_here=worked_here)
            self._begin(UpdateStage.INSTALLING, install, lambda _nothing: self.installed.emit())

    def _begin(self, stage: UpdateStage, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._problem, self._is_newest = None, False
        self._enter(stage)
        # Detached, so that a stalled download never holds up quitting.
        self._session.compute_detached(work, then, self._fail)

    def _show_in_settings(self) -> None:
        self._session.tab_wanted.emit(Screen.SETTINGS, "updates")

    def _fail(self, problem: Problem) -> None:
        # An update ends minutes after it was asked for, when the user may be on another screen.
        if self._stage is not UpdateStage.CHECKING:
            _ = self._session.words
            see = Action(_("Updates"), self._show_in_settings)
            self._session.told.emit(Note(_("Clipferry was not updated."), Tone.WARNING, actions=(see,)))
        if DID_NOT_START.among([problem]):
            self._release = None
        self._problem = problem
        self._enter(UpdateStage.RESTING)

    def _enter(self, stage: UpdateStage) -> None:
        self._stage = stage
        self.changed.emit()
