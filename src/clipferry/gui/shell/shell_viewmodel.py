from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from clipferry.app.application import Application
from clipferry.app.support_file import save_support_file
from clipferry.data_dir import DataDir
from clipferry.desktop.sleep_inhibitor import SleepInhibitor
from clipferry.domain.problems import Refusal
from clipferry.domain.queue.tasks import NEEDS_PERSON, UNDER_WAY, UNFINISHED
from clipferry.features.earnings.commands import LoadSampleOrders
from clipferry.gui.common.display_values import Action, Note, Question, Tone, Translates
from clipferry.gui.common.long_writes import LongWrites
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.session import Session
from clipferry.gui.screens.channels.channels_viewmodel import ChannelsViewModel
from clipferry.gui.screens.channels.sign_in_ends_viewmodel import SignInEndsViewModel
from clipferry.gui.screens.queue.queue_viewmodel import QueueViewModel
from clipferry.gui.screens.upload.upload_viewmodel import UploadViewModel
from clipferry.gui.screens.welcome.welcome_viewmodel import WelcomeViewModel
from clipferry.store.files.branding import branding_for

if TYPE_CHECKING:
    from clipferry.gui.screens.earnings.earnings_viewmodel import EarningsViewModel
    from clipferry.gui.screens.help.help_viewmodel import HelpViewModel
    from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
    from clipferry.gui.screens.products.products_viewmodel import ProductsViewModel
    from clipferry.gui.screens.team.team_viewmodel import TeamViewModel

_SHOPEE_REPORT = "AffiliateCommissionReport"


class ShellViewModel(QObject):
    """Opens a data folder and holds a ViewModel for each screen. Raises a `Refusal` where it cannot."""

    replaced = Signal()
    """The language, theme, data folder or role is another, so every view is built again."""
    moved = Signal()
    """The data folder is another, and so is the session."""
    changed = Signal()
    warmed_up = Signal()
    """The start is over, and the window may build what will be needed next."""
    asked = Signal(object)
    link_wanted = Signal(str)
    shortcuts_wanted = Signal()
    support_file_wanted = Signal()
    crashed = Signal(object)

    def __init__(
        self,
        home: DataDir,
        *,
        demo: bool = False,
        open_app: Callable[[DataDir], Application] = Application,
        working: bool = True,
        held: bool = False,
    ) -> None:
        """Unless it is `working`, uploads wait for `work`. So does all reading, where it is `held`."""
        super().__init__()
        self._open_app = open_app
        self.message: Note | None = None
        self._wanted: Screen | None = None
        app = open_app(home)
        # Only the queue says why clips are paused, or what a recovery did.
        is_resuming = not home.is_in_team and bool(
            app.queries.task_count(statuses=UNFINISHED) or app.queries.notices()
        )
        self.screen = Screen.QUEUE if is_resuming else Screen.UPLOAD
        self._adopt(app, with_samples=demo and not is_resuming, held=held)
        if passed_over := branding_for(home)[1]:
            self.session.tell(passed_over)
        if working:
            app.work()

    @property
    def words(self) -> Translates:
        return self.session.words

    @property
    def theme(self) -> str:
        return self.session.settings.theme

    @property
    def is_practice(self) -> bool:
        return self.session.app.home.practice

    @property
    def title(self) -> str:
        _ = self.words
        return (
            _("Clipferry (practice: nothing goes to YouTube)") if self.is_practice else self.words.brand.name
        )

    @property
    def queue_label(self) -> str:
        _ = self.words
        waiting = self.queue.count(UNFINISHED | NEEDS_PERSON)
        return _("Queue ({count})", count=waiting) if waiting else _("Queue")

    @property
    def screens(self) -> list[Screen]:
        """Those that this user can use."""
        return [screen for screen in Screen if screen.is_offered(self.session)]

    @property
    def banners(self) -> list[Note]:
        banners = self.session.settings_banners() + self.long_writes.banners()
        if not self.channels.is_signing_in:
            banners += self._sign_in_ends.banners()
        if (team := self.session.team) and team.trouble:
            team_screen: TeamViewModel = Screen.TEAM.viewmodel(self.session)
            return [*team.banners(team_screen.join_leave.leaving), *banners]
        return banners

    @property
    def needs_person(self) -> bool:
        return bool(self.queue.needing_person)

    @property
    def clips_stopped_by_quitting(self) -> int:
        is_following = self.session.app.orchestrator.status.role == "following"
        return 0 if is_following or not self.session.may_publish() else self.queue.count(UNDER_WAY)

    def work(self) -> None:
        self.session.release()
        self.session.compute(self.session.app.work, lambda _nothing: self.warmed_up.emit())

    def show(self, screen: str) -> None:
        self._wanted = Screen(screen)
        if self._wanted in self.screens:
            self.screen, self.message = self._wanted, None
            self.changed.emit()

    def show_help(self) -> None:
        """Opens the manual at the page about the current screen."""
        if self.screen is not Screen.HELP:
            manual: HelpViewModel = Screen.HELP.viewmodel(self.session)
            manual.open(self.screen)
            self.show(Screen.HELP)

    def show_needs_person(self) -> None:
        self.queue.show_needs_person()
        self.show(Screen.QUEUE)

    def tell(self, message: Note | None) -> None:
        self.message = message
        self.changed.emit()

    def drop(self, paths: Sequence[Path]) -> None:
        if (team := self.session.team) and team.standing and not self.session.may_edit():
            return
        is_lone_json = len(paths) == 1 and paths[0].suffix.lower() == ".json"
        is_lone_sheet = len(paths) == 1 and paths[0].suffix.lower() in (".csv", ".xlsx")
        if is_lone_json and (self.screen is Screen.CHANNELS or paths[0].name.startswith("client_secret")):
            self.show(Screen.CHANNELS)
            self.channels.set_up_client(paths[0])
        elif is_lone_sheet and (self.screen is Screen.EARNINGS or paths[0].name.startswith(_SHOPEE_REPORT)):
            self.show(Screen.EARNINGS)
            earnings: EarningsViewModel = Screen.EARNINGS.viewmodel(self.session)
            earnings.import_report(paths[0])
        elif is_lone_sheet:
            self.show(Screen.PRODUCTS)
            products: ProductsViewModel = Screen.PRODUCTS.viewmodel(self.session)
            products.import_dropped(paths[0])
        else:
            self.show(Screen.UPLOAD)
            self.upload.add(paths)

    def paste(self, text: str) -> "PasteViewModel | None":
        """The new products in pasted text. None where there are none, or they cannot be made now."""
        from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel

        if self.welcome.is_open or Screen.PRODUCTS not in self.screens or not PasteViewModel.has_link(text):
            return None
        products, shown = PasteViewModel(self.session, text), self.screen.viewmodel(self.session)
        products.saved.connect(shown.refresh_if_on_screen)
        return products

    def start_upload(self) -> None:
        """Nothing is sent unseen: from another screen, this only shows what would be."""
        if self.welcome.is_open:
            return
        if self.screen is Screen.UPLOAD:
            self.upload.start()
        else:
            self.show(Screen.UPLOAD)

    def save_support_file(self, file: Path) -> None:
        _, app = self.words, self.session.app
        text = _("The support file is saved: {file}", file=file)
        saved = Note(text, Tone.GOOD, _("It holds no passwords and no sign-ins. Nothing was sent anywhere."))
        self.session.compute(partial(save_support_file, file, app.home, app), lambda _: self.tell(saved))

    def switch_language(self) -> None:
        self.session.change_settings({"language": "en" if self.words.language == "th" else "th"})

    def open_practice_page(self) -> None:
        for channel in self.session.channels[:1]:
            self.link_wanted.emit(self.session.app.studio_url(channel.id))

    def load_demo(self) -> None:
        self.show(Screen.UPLOAD)
        self.upload.load_demo()

    def load_samples(self) -> None:
        self.show(Screen.UPLOAD)
        self.upload.load_samples()

    def switch_mode(self) -> None:
        """Goes from the user's own channels to the practice channel, or back."""
        switch = partial(self._switch, practice=False) if self.is_practice else self.practise
        if question := self.upload.sorting.quit_question(switch):
            self.asked.emit(question)
        else:
            switch()

    def practise(self, paths: Sequence[Path] = (), *, with_samples: bool = False) -> None:
        """The paths are added only once the practice channel is open."""
        _, switch = self.words, partial(self._switch, paths, practice=True, with_samples=with_samples)
        if self.queue.count(UNDER_WAY):
            text = _("Your real uploads wait while you practise, and go on when you come back.")
            self.asked.emit(Question(_("Practise now?"), text, Action(_("Practise"), switch)))
        else:
            switch()

    def close(self) -> None:
        self.upload.cancel_scan()
        self._sleep_inhibitor.stop()
        self.session.close()
        self.session.app.close()

    def _show_tab(self, screen: str, tab: str) -> None:
        Screen(screen).viewmodel(self.session).show_tab(tab)
        self.show(screen)

    def _reopen(self, said: Note) -> None:
        before = self.session
        self._switch(practice=False)
        if self.session is not before:
            self.tell(said)

    def _switch(self, paths: Sequence[Path] = (), *, practice: bool, with_samples: bool = False) -> None:
        before = self.session
        try:
            app = self._open_app(DataDir(before.app.home.base, practice))
        except Refusal as refusal:
            before.tell(refusal.problem)
            return
        self.close()
        self._adopt(app, with_samples=with_samples)
        app.work()
        if not self.session.team:
            self.screen = Screen.UPLOAD if self.is_practice or self.session.channels else Screen.CHANNELS
        self.message = None
        self.moved.emit()
        self.replaced.emit()
        before.deleteLater()
        if paths:
            self.drop(paths)
        if self._appearance != (before.settings.language, before.settings.theme):
            self.session.change_settings(before.settings.model_dump(include={"language", "theme"}))

    def _adopt(self, app: Application, *, with_samples: bool, held: bool = False) -> None:
        session = self.session = Session(app, self, held=held)
        self._appearance = (session.settings.language, session.settings.theme)
        self._roles: object = {}
        self._wanted = None
        if session.team:
            self.screen = Screen.TEAM
        self.long_writes = session.shared(LongWrites)
        self.long_writes.changed.connect(self.changed)
        self.upload = session.shared(UploadViewModel)
        self.queue = session.shared(QueueViewModel)
        self.channels = session.shared(ChannelsViewModel)
        self.welcome = session.shared(WelcomeViewModel)
        self._sign_in_ends = session.shared(SignInEndsViewModel)
        self._sign_in_ends.changed.connect(self.changed)
        self.channels.sign_in_began.connect(self.changed)
        session.told.connect(self.tell)
        session.asked.connect(self.asked)
        session.link_wanted.connect(self.link_wanted)
        session.screen_wanted.connect(self.show)
        session.needs_person_wanted.connect(self.show_needs_person)
        session.practice_wanted.connect(self.switch_mode)
        session.reopening_wanted.connect(self._reopen)
        session.tab_wanted.connect(self._show_tab)
        session.shortcuts_wanted.connect(self.shortcuts_wanted)
        session.support_file_wanted.connect(self.support_file_wanted)
        session.team_changed.connect(self._follow_team)
        session.upload_wanted.connect(self.drop)
        session.settings_changed.connect(self._follow_appearance)
        session.settings_changed.connect(self.changed)
        session.crashed.connect(self.crashed)
        self.queue.changed.connect(self.changed)
        self.upload.started.connect(self._follow_start)
        app.start()
        self._sleep_inhibitor = SleepInhibitor(
            app, lambda problem: session.post(partial(session.tell, problem))
        )
        self._sleep_inhibitor.start()
        if app.home.practice:
            session.compute(app.prepare_practice, partial(self._practice_ready, with_samples))

    def _follow_start(self) -> None:
        self.queue.show_current()
        # A long Start leaves time to go elsewhere.
        if self.screen is Screen.UPLOAD:
            self.show(Screen.QUEUE)

    def _practice_ready(self, with_samples: bool, _nothing: None) -> None:
        self.session.read_channels()
        if with_samples:
            self.upload.load_demo()
            self.session.send(LoadSampleOrders())

    def _follow_team(self) -> None:
        """What was asked for before the server answered is shown now, if the role allows it."""
        if (team := self.session.team) and team.rights.roles != self._roles:
            self._roles = team.rights.roles
            preferred = (self._wanted, Screen.QUEUE, Screen.REPORTS, Screen.TEAM)
            self.screen = next(screen for screen in preferred if screen and screen in self.screens)
            self.replaced.emit()
        self.changed.emit()

    def _follow_appearance(self) -> None:
        settings = self.session.settings
        if self._appearance != (settings.language, settings.theme):
            self._appearance, self.message = (settings.language, settings.theme), None
            self.replaced.emit()
