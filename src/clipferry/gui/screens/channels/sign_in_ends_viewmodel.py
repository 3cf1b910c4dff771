"""When each sign-in ends, and the warning a day ahead."""

from PySide6.QtCore import QTimer, Signal

from clipferry.domain.channel import SignInEnd
from clipferry.domain.problems import Problem
from clipferry.domain.queue.forecast import Forecast
from clipferry.domain.topics import Topic
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session

_LOOK_EVERY_MS = 60_000


class SignInEndsViewModel(ScreenViewModel):
    renewal_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._ends: dict[str, SignInEnd] = {}
        self.warning: Problem | None = None
        """About the sign-in that ends first, from a day ahead."""
        # A fault in reading is the Queue screen's to tell.
        self._reader = Refresher(session, lambda: self._read, self._show, lambda _problem: None)
        session.changes_to(Topic.CHANNELS).connect(self.refresh)
        session.channels_changed.connect(self.refresh)
        timer = QTimer(self, interval=_LOOK_EVERY_MS)
        timer.timeout.connect(self.refresh)
        timer.start()
        self.refresh()

    def refresh(self) -> None:
        self._reader.request()

    def banners(self) -> list[Note]:
        return [self._banner(self.warning)] if self.warning else []

    def queue_banners(self, forecast: Forecast) -> list[Note]:
        """On the last day, the warning above every screen says it."""
        return [] if self.warning else list(map(self._banner, forecast.outlasted_sign_ins[:1]))

    def end_of(self, channel_id: str) -> str:
        """In words. Empty where it has none."""
        _ = self._session.words
        if not (end := self._ends.get(channel_id)):
            return ""
        if end.is_certain:
            return _("This sign-in lasts until {time}.", time=_.time(end.at))
        return _("This sign-in lasts until {time}, unless your Google app is published.", time=_.time(end.at))

    def _banner(self, problem: Problem) -> Note:
        _ = self._session.words
        renew = Action(_("Renew now"), self.renewal_wanted.emit, "login", is_main=True)
        return Note(_.cause(problem), Tone.WARNING, actions=(renew,))

    def _read(self) -> tuple[dict[str, SignInEnd], Problem | None]:
        # Imported here, since it loads libraries that the first paint must not wait for.
        from clipferry.features.accounts.service import AccountsService

        accounts = self._session.app.service(AccountsService)
        return accounts.sign_in_ends(), next(iter(accounts.sign_in_warnings()), None)

    def _show(self, answer: tuple[dict[str, SignInEnd], Problem | None]) -> None:
        if answer != (self._ends, self.warning):
            self._ends, self.warning = answer
            self.changed.emit()
