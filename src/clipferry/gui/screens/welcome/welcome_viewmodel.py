from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from clipferry.features.accounts.commands import EndWelcome
from clipferry.gui.common.display_values import Note
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.channels.channels_viewmodel import ChannelsViewModel
from clipferry.gui.screens.channels.cloud_steps import CLOUD_STEPS, CloudStep

if TYPE_CHECKING:
    from clipferry.gui.screens.backup_file.backup_file_viewmodel import BackupFileViewModel


class WelcomeStep(Enum):
    LANGUAGE = auto()
    CHOICE = auto()
    PRIVACY = auto()
    CLIENT = auto()
    SIGN_IN = auto()
    CHECKUP = auto()
    TRIAL = auto()


PAGES: tuple[WelcomeStep | CloudStep, ...] = (
    WelcomeStep.LANGUAGE,
    WelcomeStep.CHOICE,
    WelcomeStep.PRIVACY,
    *CLOUD_STEPS,
    WelcomeStep.CLIENT,
    WelcomeStep.SIGN_IN,
    WelcomeStep.CHECKUP,
    WelcomeStep.TRIAL,
)


class WelcomeViewModel(ScreenViewModel):
    """Knows which page is open. Connecting is the Channels ViewModel's work."""

    turned = Signal()
    """It opened, closed or shows another page."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.channels = channels = session.shared(ChannelsViewModel)
        self.is_open = False
        self.position = 0
        self.message: Note | None = None
        session.told.connect(self.tell)
        channels.guide_wanted.connect(partial(self._open, WelcomeStep.PRIVACY))
        channels.client_saved.connect(partial(self._follow, WelcomeStep.SIGN_IN))
        channels.sign_in_began.connect(partial(self._follow, WelcomeStep.SIGN_IN))
        channels.connected.connect(partial(self._follow, WelcomeStep.CHECKUP))

    @property
    def page(self) -> WelcomeStep | CloudStep:
        return PAGES[self.position]

    @property
    def has_agreed(self) -> bool:
        return self.position > PAGES.index(WelcomeStep.PRIVACY)

    @property
    def can_go_on(self) -> bool:
        if self.page is WelcomeStep.CLIENT:
            return self.channels.has_client
        return self.page is not WelcomeStep.SIGN_IN or bool(self._session.channels)

    def open_on_first_run(self) -> None:
        app = self._session.app
        if not (self._session.team or app.home.practice) and app.queries.is_first_run():
            self._open(WelcomeStep.LANGUAGE)

    def choose_language(self, language: str) -> None:
        self._session.change_settings({"language": language}, partial(self._follow, WelcomeStep.CHOICE))

    def backup_file(self) -> "BackupFileViewModel":
        """Once it is brought in, the guide goes on to the sign-in, which the file lacks."""
        from clipferry.gui.screens.backup_file.backup_file_viewmodel import BackupFileViewModel

        model = BackupFileViewModel(self._session)
        model.imported.connect(partial(self._follow, WelcomeStep.PRIVACY))
        return model

    def go_on(self) -> None:
        self._turn(self.position + 1)

    def go_back(self) -> None:
        self._stop_signing_in()
        self._turn(self.position - 1)

    def go_to_client(self) -> None:
        self._follow(WelcomeStep.CLIENT)

    def open_link(self, link: str) -> None:
        self._session.link_wanted.emit(link)

    def tell(self, message: Note | None) -> None:
        self.message = message
        self.changed.emit()

    def practise(self) -> None:
        self.close()
        self.channels.try_practice()

    def finish(self) -> None:
        self.close()
        self._session.screen_wanted.emit(Screen.UPLOAD)

    def close(self) -> None:
        self._stop_signing_in()
        self._session.send(EndWelcome())
        self.channels.checkup.dismiss()
        self.is_open = False
        self._turn(0)

    def _stop_signing_in(self) -> None:
        if self.channels.is_signing_in:
            self.channels.cancel_sign_in()

    def _open(self, page: WelcomeStep) -> None:
        self.is_open = True
        self._follow(page)

    def _follow(self, page: WelcomeStep) -> None:
        if self.is_open:
            self._turn(PAGES.index(page))

    def _turn(self, position: int) -> None:
        self.position = position
        self._session.told.emit(None)
        if self.page is WelcomeStep.CHECKUP:
            self.channels.checkup.run()
        elif self.page is WelcomeStep.TRIAL:
            self.channels.prepare_trial()
        self.turned.emit()
