from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.channel import Channel, find_channel
from clipferry.domain.problems import Problem, accounts
from clipferry.domain.text.translatable import translatable
from clipferry.features.accounts.commands import (
    AbandonSignIn,
    SetUpClient,
    SignedIn,
    SignedOut,
    SignIn,
    SignOut,
)
from clipferry.features.templates.commands import SetAffiliateId
from clipferry.features.templates.service import TemplatesService
from clipferry.gui.common.display_values import Action, Badge, Note, Question, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.channels.checkup_viewmodel import CheckupViewModel, note_with_page
from clipferry.gui.screens.channels.cloud_steps import AUDIENCE_PAGE, CLOUD_STEPS
from clipferry.gui.screens.channels.publish_app_viewmodel import PublishAppViewModel
from clipferry.gui.screens.channels.sign_in_ends_viewmodel import SignInEndsViewModel
from clipferry.gui.screens.channels.trial_viewmodel import TrialViewModel
from clipferry.gui.screens.help.manual import read_page

_POLICY_LINKS = (
    (translatable("YouTube's terms"), "https://www.youtube.com/t/terms"),
    (translatable("Google's privacy policy"), "https://policies.google.com/privacy"),
    (translatable("Withdraw access at Google"), "https://security.google.com/settings/security/permissions"),
)
_KEY_PLACES = {
    "keyring": translatable("Your sign-ins are encrypted. The key is in this computer's keyring."),
    "passphrase": translatable("Your sign-ins are encrypted. The key comes from CLIPFERRY_PASSPHRASE."),
    "file": translatable(
        "Your sign-ins are encrypted. "
        "This computer has no keyring, so the key is in a file that only you can read."
    ),
}


class ChannelCard(NamedTuple):
    title: str
    state: Badge
    actions: tuple[Action, ...]
    id: str
    affiliate_id: str
    """The channel's own, if it has one."""
    affiliate: str
    """Says which id its links carry."""
    sign_in_end: str


class ChannelsViewModel(ScreenViewModel):
    guide_wanted = Signal()
    policy_read = Signal(object)
    client_saved = Signal()
    sign_in_began = Signal()
    connected = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._key_place: str | None = None
        self._affiliate_ids: dict[str, str] = {}
        self._stored = Refresher(session, lambda: self._read_stored, self._show_stored)
        self.has_client = bool(session.channels) or session.app.home.practice
        self.is_practice = session.app.home.practice
        self.is_signing_in = False
        self.sign_in_url = ""
        self._last_connected: str | None = None
        self.trial = TrialViewModel(session)
        self.checkup = CheckupViewModel(session, self.sign_in, self.open_guide)
        self._ends = session.shared(SignInEndsViewModel)
        self._ends.changed.connect(self.changed)
        self._ends.renewal_wanted.connect(self._renew)
        session.sign_in_url_known.connect(self._open_sign_in)
        session.channels_changed.connect(self.refresh)
        session.settings_changed.connect(self.changed)
        self.refresh()

    def refresh(self) -> None:
        self._stored.request()

    @property
    def cards(self) -> list[ChannelCard]:
        return [self._card(each) for each in self._session.channels if self._session.may_publish(each.id)]

    @property
    def cloud_steps(self) -> list[tuple[str, Action]]:
        _, open_link = self._session.words, self._session.link_wanted.emit
        return [
            (
                _(step.summary),
                Action(_("Open step {number}", number=number), partial(open_link, step.page), "open-in-new"),
            )
            for number, step in enumerate(CLOUD_STEPS, 1)
        ]

    @property
    def key_place(self) -> str:
        return self._session.words(_KEY_PLACES[self._key_place]) if self._key_place else ""

    @property
    def policy_links(self) -> list[Action]:
        _, open_link = self._session.words, self._session.link_wanted.emit
        return [Action(_(label), partial(open_link, page), "open-in-new") for label, page in _POLICY_LINKS]

    @property
    def access_blocked(self) -> Note:
        """Google shows that page without ever coming back, so it is explained during the wait."""
        _, open_link = self._session.words, self._session.link_wanted.emit
        fix = _(
            "That account is not a test user yet. In Google Cloud, open Audience, press Add users, "
            "type its email and press Save. Then open the sign-in page again."
        )
        actions = (
            Action(_("Add a test user"), partial(open_link, AUDIENCE_PAGE), "open-in-new"),
            Action(
                _("Open the sign-in page"), partial(open_link, self.sign_in_url), "login", self.sign_in_url
            ),
        )
        return Note(_("Does Google say “Access blocked” or “Error 403”?"), Tone.WARNING, fix, actions)

    def prepare_trial(self) -> None:
        """On the channel that was just connected, or else the one that new clips go to."""
        channels, default = self._session.channels, self._session.settings.defaults.channel
        channel = find_channel(channels, self._last_connected or default) or next(iter(channels), None)
        self.trial.choose(channel.id if channel else "")

    def publishing(self) -> PublishAppViewModel:
        return PublishAppViewModel(self._session)

    def read_policy(self) -> None:
        """Answered with `policy_read`."""
        _ = self._session.words
        self._session.compute(lambda: read_page("privacy", _.language, _.brand.name), self.policy_read.emit)

    def open_guide(self) -> None:
        self.guide_wanted.emit()

    def try_practice(self) -> None:
        self._session.practice_wanted.emit()

    def set_up_client(self, file: Path) -> None:
        _ = self._session.words
        if self.is_practice:
            self._session.told.emit(Note(_("Leave practice first, then add your client file."), Tone.WARNING))
        else:
            self._session.send(SetUpClient(client_file=file), self._client_saved, self._tell_with_page)

    def sign_in(self) -> None:
        if not self.is_signing_in:
            self._set_signing_in(True)
            self.sign_in_began.emit()
            self._session.send(SignIn(), self._signed_in, self._not_signed_in)

    def cancel_sign_in(self) -> None:
        self._session.send(AbandonSignIn())

    def set_affiliate_id(
        self, channel_id: str, typed: str, then: Callable[[], object], refused: Callable[[Note], object]
    ) -> None:
        def saved(_result: object) -> None:
            self.refresh()
            then()

        command = SetAffiliateId(channel_id=channel_id, affiliate_id=typed)
        self._session.send(command, saved, lambda problem: refused(self._session.note(problem)))

    def _card(self, channel: Channel) -> ChannelCard:
        _, session = self._session.words, self._session
        is_default = channel == find_channel(session.channels, session.settings.defaults.channel)
        end = self._ends.end_of(channel.id) if channel.signed_in else ""
        again = Action(
            _("Renew now") if end else _("Sign in again"),
            self.sign_in,
            "login",
            channel.id,
            is_main=not channel.signed_in,
        )
        actions = [
            again,
            Action(_("Disconnect"), partial(self._ask_disconnect, channel), "link-off", channel.id),
        ]
        if not is_default:
            use = partial(session.change_settings, {"defaults.channel": channel.id})
            actions.insert(0, Action(_("Use this channel"), use, "swap-horizontal", channel.id))
        if not channel.signed_in and session.team:
            state = Badge(_("Not signed in on this computer, so only others can upload its clips"), Tone.INFO)
        elif not channel.signed_in:
            state = Badge(_("Signed out: its clips wait"), Tone.WARNING)
        elif is_default:
            state = Badge(_("Connected. New clips go here."), Tone.GOOD)
        else:
            state = Badge(_("Connected"))
        own_id, common_id = self._affiliate_ids.get(channel.id, ""), session.settings.shopee.affiliate_id
        if own_id:
            affiliate = _("This channel's own affiliate id: {id}", id=own_id)
        elif common_id:
            affiliate = _("Affiliate id from Settings: {id}", id=common_id)
        else:
            affiliate = _("No affiliate id: links are posted as they are.")
        if not (channel.signed_in or self.is_practice):
            end = _("Signed out every week? That is Google's limit for an app in “Testing”.")
        return ChannelCard(channel.title, state, tuple(actions), channel.id, own_id, affiliate, end)

    def _renew(self) -> None:
        """From any screen. This one explains the wait."""
        self._session.screen_wanted.emit(Screen.CHANNELS)
        self.sign_in()

    def _ask_disconnect(self, channel: Channel) -> None:
        _ = self._session.words
        text = _(
            "Clipferry loses its access to this channel, and its queued clips wait. "
            "Your videos stay on YouTube."
        )
        yes = Action(
            _("Disconnect"),
            partial(self._session.send, SignOut(channel_id=channel.id), partial(self._signed_out, channel)),
        )
        self._session.asked.emit(Question(_("Disconnect {channel}?", channel=channel.title), text, yes))

    def _signed_out(self, channel: Channel, result: SignedOut) -> None:
        if self._session.settings.defaults.channel == channel.id:
            self._session.change_settings({"defaults.channel": None})
        self._session.read_channels()
        self.checkup.dismiss()
        if result.problem:
            self._session.tell(result.problem)

    def _client_saved(self, _result: object) -> None:
        _ = self._session.words
        self._session.told.emit(Note(_("Your client file is saved. Now connect your channel."), Tone.GOOD))
        self.has_client = True
        self.checkup.dismiss()
        self.refresh()
        self.client_saved.emit()

    def _tell_with_page(self, problem: Problem) -> None:
        self._session.told.emit(note_with_page(self._session, problem))

    def _open_sign_in(self, url: str) -> None:
        # Setting up the practice channel signs in too, and needs no browser.
        if self.is_signing_in:
            self.sign_in_url = url
            self._session.link_wanted.emit(url)
            self.changed.emit()

    def _signed_in(self, result: SignedIn) -> None:
        _ = self._session.words
        self._last_connected = result.channel_id
        self._session.read_channels()
        self._set_signing_in(False)
        upload = Action(
            _("Go to Upload"), partial(self._session.screen_wanted.emit, Screen.UPLOAD), is_main=True
        )
        self._session.told.emit(
            Note(_("{channel} is connected.", channel=result.title), Tone.GOOD, actions=(upload,))
        )
        if self.checkup.has_findings:
            self.checkup.run()
        self.connected.emit()

    def _not_signed_in(self, problem: Problem) -> None:
        self._set_signing_in(False)
        level = Tone.INFO if problem.code == accounts.SIGN_IN_ABANDONED.code else Tone.ERROR
        self._session.told.emit(replace(note_with_page(self._session, problem), tone=level))

    def _set_signing_in(self, is_signing_in: bool) -> None:
        self.is_signing_in, self.sign_in_url = is_signing_in, ""
        self.changed.emit()

    def _read_stored(self) -> tuple[bool, str | None, dict[str, str]]:
        app = self._session.app
        return app.has_client(), app.key_place(), app.service(TemplatesService).affiliate_ids()

    def _show_stored(self, answer: tuple[bool, str | None, dict[str, str]]) -> None:
        self.has_client, self._key_place, self._affiliate_ids = answer
        self.changed.emit()
