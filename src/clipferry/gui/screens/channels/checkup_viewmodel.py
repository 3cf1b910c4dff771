"""The check-up's findings as notes, each with its mend as a button."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from clipferry.domain.problems import Problem, accounts
from clipferry.features.accounts.commands import CheckUp, CheckupResult, ConfirmAdvancedFeatures
from clipferry.features.accounts.model import PASSED, Check, Finding
from clipferry.features.accounts.problems import (
    ADVANCED_FEATURES_UNCONFIRMED,
    NOT_CONNECTED,
    SIGN_IN_ENDS,
    UNVERIFIED,
)
from clipferry.features.trial_upload.problems import NO_THUMBNAIL
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.channels.cloud_steps import API_PAGE, CLIENTS_PAGE, FEATURES_PAGE
from clipferry.gui.screens.channels.sign_in_ends_viewmodel import SignInEndsViewModel

_CLOUD_PAGES = {
    accounts.API_DISABLED.code: API_PAGE,
    accounts.CLIENT_DEAD.code: CLIENTS_PAGE,
    accounts.CLIENT_WRONG_TYPE.code: CLIENTS_PAGE,
}
_YOUTUBE_PAGES = {
    ADVANCED_FEATURES_UNCONFIRMED.code: FEATURES_PAGE,
    accounts.NO_YOUTUBE_CHANNEL.code: "https://www.youtube.com/create_channel",
    accounts.SUSPENDED.code: "https://studio.youtube.com",
    **dict.fromkeys((UNVERIFIED.code, NO_THUMBNAIL.code), "https://www.youtube.com/verify"),
}
_NEEDS_GUIDE = (accounts.NO_CLIENT.code, NOT_CONNECTED.code)


def note_with_page(session: Session, problem: Problem) -> Note:
    """With a button to the web page where it is mended, if there is one."""
    _ = session.words
    for label, pages in ((_("Open Google Cloud"), _CLOUD_PAGES), (_("Open YouTube"), _YOUTUBE_PAGES)):
        if page := pages.get(problem.code):
            return session.note(
                problem, Action(label, partial(session.link_wanted.emit, page), "open-in-new")
            )
    return session.note(problem)


def _is_fault(found: Finding) -> bool:
    """The guide leaves every app in “Testing”, so its 7 days are a fact to know."""
    return found.problem is not None and found.problem.code != SIGN_IN_ENDS.code


class CheckupViewModel(ScreenViewModel):
    def __init__(self, session: Session, sign_in: Callable[[], object], guide: Callable[[], object]) -> None:
        super().__init__(session)
        self._sign_in = sign_in
        self._guide = guide
        self._findings: list[Finding] = []
        self._to_confirm: list[Finding] = []
        self.is_running = False

    @property
    def has_findings(self) -> bool:
        return bool(self._findings)

    @property
    def verdict(self) -> str:
        _ = self._session.words
        if self.is_running:
            return _("Checking with YouTube…")
        if count := sum(map(_is_fault, self._findings)):
            return _.plural("{count} thing needs mending.", "{count} things need mending.", count)
        if self._to_confirm:
            return _("Nothing needs mending. Please answer the question below.")
        return _("Nothing needs mending.") if self._findings else ""

    @property
    def notes(self) -> list[Note]:
        """What is wrong comes first, and then what is asked."""
        others = sorted(
            (found for found in self._findings if not _is_fault(found)), key=lambda f: not f.problem
        )
        return list(map(self._note, [*filter(_is_fault, self._findings), *self._to_confirm, *others]))

    def run(self) -> None:
        if not self.is_running:
            self.is_running = True
            self.dismiss()
            self._session.send(CheckUp(), self._answered, self._refused)

    def dismiss(self) -> None:
        self._findings, self._to_confirm = [], []
        self.changed.emit()

    def _answered(self, result: CheckupResult) -> None:
        self.is_running = False
        self._findings, self._to_confirm = result.findings, result.to_confirm
        self._session.shared(SignInEndsViewModel).refresh()
        self._session.read_channels()
        self.changed.emit()

    def _refused(self, problem: Problem) -> None:
        self.is_running = False
        self._session.tell(problem)
        self.changed.emit()

    def _confirm(self, asked: Finding) -> None:
        def confirmed(_nothing: None) -> None:
            self._to_confirm = [found for found in self._to_confirm if found != asked]
            self.changed.emit()

        self._session.send(ConfirmAdvancedFeatures(channel_id=asked.channel_id or ""), confirmed)

    def _note(self, found: Finding) -> Note:
        _, problem = self._session.words, found.problem
        note = note_with_page(self._session, problem) if problem else Note(_(PASSED[found.check]), Tone.GOOD)
        actions = note.actions
        if problem and problem.code in _NEEDS_GUIDE:
            actions += (Action(_("Set up step by step"), self._guide, "map-marker-path"),)
        elif problem and problem.code in accounts.NEEDS_SIGN_IN and found.channel_id:
            actions += (Action(_("Sign in again"), self._sign_in, "login"),)
        elif found.check is Check.ADVANCED_FEATURES:
            actions += (
                Action(_("It is enabled"), partial(self._confirm, found), "check", found.channel_id or ""),
            )
        if problem and not _is_fault(found):
            note = replace(note, tone=Tone.INFO)
        about = _("At your last sign-in") if found.check is Check.LAST_SIGN_IN else found.channel_title
        return replace(note, text=f"{about}: {note.text}" if about else note.text, actions=actions)
