"""What a seller asks each morning, and where each answer leads."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QTimer

from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import Status
from clipferry.domain.topics import QUEUE_TOPICS, Topic
from clipferry.features.queueing.commands import Resume
from clipferry.features.scheduling.model import CalendarEntry
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.dashboard import today_text
from clipferry.gui.screens.dashboard.display_values import ClipLine, TodayValues
from clipferry.gui.screens.dashboard.today_snapshot import TodaySnapshot, read_today
from clipferry.gui.screens.products.link_page_reminders import reminder_notes

# Every upload's progress is a change of the tasks.
_GATHER_MS = 1000
# Time alone publishes a clip, and ends the day.
_LOOK_AGAIN_MS = 60_000


class TodayViewModel(ScreenViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reader = Refresher(session, self._prepare, self._show, self._fail)
        self._today: TodaySnapshot | None = None
        self._failure: Problem | None = None
        self._pictures = session.shared(PictureCache)
        self._pictures.arrived.connect(self._redraw)
        clock = QTimer(self, interval=_LOOK_AGAIN_MS)
        clock.start()
        causes = (session.settings_changed, session.status_changed, session.team_changed, clock.timeout)
        self.refresh_on(*QUEUE_TOPICS, Topic.ORDERS, *causes, delay_ms=_GATHER_MS)

    def refresh(self) -> None:
        self._reader.request()

    @property
    def values(self) -> TodayValues | None:
        """None until the first answer."""
        if (today := self._today) is None:
            return None
        _, channels = self._session.words, {each.id: each.title for each in self._session.channels}

        def lines(entries: Sequence[CalendarEntry]) -> list[ClipLine]:
            return [
                today_text.clip_line(each, channels, self._pictures.of(each.video), _) for each in entries
            ]

        return TodayValues(
            public=today_text.public_today(today, _),
            clips=lines(today_text.todays_clips(today)),
            next_day=today_text.next_day_heading(today, _),
            next_clips=lines(today.next_day.first if today.next_day else ()),
            schedule=today_text.schedule_end(today, channels, _),
            days=today_text.days_ahead(today, _),
            commission=today_text.commission(today.commission, _) if self._may_see_commission else None,
        )

    @property
    def needs(self) -> list[Note]:
        """What waits for this person. One note says so where nothing does."""
        _, session = self._session.words, self._session
        if self._failure:
            return [] if session.has_banner_for(self._failure) else [session.note(self._failure)]
        if self._today is None:
            return []
        return list(self._needs(self._today)) or [Note(_("No clip needs you."), Tone.GOOD)]

    def open_calendar(self) -> None:
        Screen.CALENDAR.viewmodel(self._session).show_today()
        self._session.screen_wanted.emit(Screen.CALENDAR)

    def open_earnings(self) -> None:
        self._session.screen_wanted.emit(Screen.EARNINGS)

    @property
    def _may_see_commission(self) -> bool:
        return bool(Screen.EARNINGS.is_offered(self._session))

    def _needs(self, today: TodaySnapshot) -> Iterator[Note]:
        _, session = self._session.words, self._session
        to_queue = Action(_("Open the queue"), partial(session.screen_wanted.emit, Screen.QUEUE))
        yield from (
            session.note(each, to_queue) for each in today.problems if not session.has_banner_for(each)
        )
        if stuck := today.clips_needing_person:
            text = _.plural("{count} clip needs you.", "{count} clips need you.", stuck)
            yield Note(text, Tone.ERROR, actions=(Action(_("Show me"), session.needs_person_wanted.emit),))
        if letters := today.dead_letters:
            text = _.plural(
                "{count} command could not be carried out.",
                "{count} commands could not be carried out.",
                letters,
            )
            yield Note(text, Tone.ERROR, actions=(to_queue,))
        if today.forecast and today.forecast.late:
            yield Note(_.late(today.forecast), Tone.WARNING, actions=(to_queue,))
        yield from reminder_notes(session, today.link_page_reminders)
        if not session.may_publish():
            return
        if awaiting := today.counts.get(Status.AWAITING_APPROVAL):
            text = _.plural("{count} clip awaits approval.", "{count} clips await approval.", awaiting)
            approvals = partial(session.tab_wanted.emit, Screen.TEAM, "approvals")
            yield Note(text, Tone.WARNING, actions=(Action(_("Go to Approvals"), approvals),))
        if paused := today.counts.get(Status.PAUSED):
            text = _.plural("{count} clip is paused.", "{count} clips are paused.", paused)
            resume = Action(_("Resume all"), partial(session.send, Resume(scope="all")), "play")
            yield Note(text, Tone.WARNING, actions=(resume,))

    def _prepare(self) -> Callable[[], TodaySnapshot]:
        return partial(read_today, self._session.app, self._today, with_commission=self._may_see_commission)

    def _show(self, today: TodaySnapshot) -> None:
        self._today, self._failure = today, None
        self._redraw()

    def _fail(self, problem: Problem) -> None:
        self._failure = problem
        self._redraw()

    def _redraw(self) -> None:
        if self.is_on_screen:
            self.changed.emit()
