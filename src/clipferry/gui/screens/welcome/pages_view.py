"""What each page of the guide says, and what to press on it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    column,
    empty_state,
    panel,
    row,
    scrolling,
)
from clipferry.gui.screens.channels.checkup_view import CheckupPanel
from clipferry.gui.screens.channels.cloud_step_view import cloud_step_card, numbered_moves, sketched_card
from clipferry.gui.screens.channels.cloud_steps import CLOUD_STEPS, SIGN_IN_MOVES, SIGN_IN_SKETCH, CloudStep
from clipferry.gui.screens.channels.privacy_policy_view import policy
from clipferry.gui.screens.channels.sign_in_view import choose_client
from clipferry.gui.screens.channels.trial_view import TrialPanel
from clipferry.gui.screens.welcome.welcome_viewmodel import WelcomeStep, WelcomeViewModel


class GuidePageContent(NamedTuple):
    title: str
    body: QLayout
    first: Button | None = None
    """The page's own next action. Without one, it is to go on."""
    onward: str = ""
    """The label of the button that goes on. Empty where the page's own buttons do."""
    aside: Button | None = None
    """A way round the page, shown at its foot."""


class GuidePages:
    def __init__(self, parent: QWidget, look: Look, model: WelcomeViewModel) -> None:
        self._parent, self._look, self._model = parent, look, model

    def current(self) -> GuidePageContent:
        page = self._model.page
        if isinstance(page, CloudStep):
            return self._cloud(page)
        return {
            WelcomeStep.LANGUAGE: self._language,
            WelcomeStep.CHOICE: self._choice,
            WelcomeStep.PRIVACY: self._privacy,
            WelcomeStep.CLIENT: self._client,
            WelcomeStep.SIGN_IN: self._sign_in,
            WelcomeStep.CHECKUP: self._checkup,
            WelcomeStep.TRIAL: self._trial,
        }[page]()

    def _language(self) -> GuidePageContent:
        # In both languages, since the reader's is not known yet.
        buttons = {
            language: Button(self._look, name, partial(self._model.choose_language, language), role="start")
            for language, name in (("th", "ภาษาไทย"), ("en", "English"))
        }
        words = ("ยินดีต้อนรับ · Welcome", "เลือกภาษา · Choose your language")
        body = empty_state(self._look, "logo", *words, *buttons.values())
        return GuidePageContent("", body, buttons[self._look.words.language])

    def _choice(self) -> GuidePageContent:
        look, _, model = self._look, self._look.words, self._model
        practise = Button(look, _("Try the practice channel"), model.practise, role="main")
        connect = Button(look, _("Connect my channel"), model.go_on, role="main")

        def way(icon: str, title: str, text: str, button: Button) -> QFrame:
            return panel(empty_state(look, icon, title, text, button), "card")

        safe = _("Sample products and a pretend channel.\nNo account, and nothing goes to YouTube.")
        real = _("A few steps on Google's website.\nIt is free, and done only once.")
        ways = row(gap=PAD)
        ways.addWidget(way("school-outline", _("Look around first"), safe, practise), 1)
        ways.addWidget(way("youtube", _("Upload for real"), real, connect), 1)
        label = _("Moving from another computer? Bring in your backup file…")
        moving = row(STRETCH, Button(look, label, self._bring_in, "tray-arrow-down", "quiet"), STRETCH)
        return GuidePageContent(_("How would you like to begin?"), column(ways, moving, grow=ways), practise)

    def _bring_in(self) -> None:
        # Imported here, so that the first paint does not wait for it.
        from clipferry.gui.screens.backup_file.backup_file_view import choose_backup_file

        choose_backup_file(self._parent, self._look, self._model.backup_file())

    def _privacy(self) -> GuidePageContent:
        _ = self._look.words
        return GuidePageContent(
            _("Privacy policy"), policy(self._look, self._model.channels), onward=_("I agree")
        )

    def _cloud(self, step: CloudStep) -> GuidePageContent:
        look, _, model = self._look, self._look.words, self._model
        visit = Button(look, _("Open this page"), partial(model.open_link, step.page), "open-in-new", "main")
        jump = Button(look, _("I already have client_secret.json"), model.go_to_client, role="quiet")
        number = CLOUD_STEPS.index(step) + 1
        title = _("Your key from Google: step {number} of {total}", number=number, total=len(CLOUD_STEPS))
        body = _scrolled(cloud_step_card(look, step, visit))
        return GuidePageContent(title, body, visit, _("Done, next"), jump)

    def _client(self) -> GuidePageContent:
        look, _, channels = self._look, self._look.words, self._model.channels
        browse = partial(choose_client, self._parent, look, channels)
        choose = Button(look, _("Choose client_secret.json"), browse, "file-key-outline", "main")
        hint = (
            _("One is saved already. A different one signs your channels out.")
            if channels.has_client
            else _("It is in your Downloads folder, and its name begins with client_secret.")
        )
        drop = panel(empty_state(look, "tray-arrow-down", _("Drop the file here"), hint, choose), "drop")
        return GuidePageContent(
            _("Add the file that you downloaded"), column(scrolling(column(drop))), choose, _("Go on")
        )

    def _sign_in(self) -> GuidePageContent:
        look, _ = self._look, self._look.words
        sign_in = Button(look, _("Sign in with Google"), self._model.channels.sign_in, "login", "main")
        steps = sketched_card(
            look, SIGN_IN_SKETCH, row(sign_in, STRETCH), *numbered_moves(look, SIGN_IN_MOVES)
        )
        return GuidePageContent(_("Now connect your channel"), _scrolled(steps), sign_in, _("Go on"))

    def _checkup(self) -> GuidePageContent:
        _ = self._look.words
        findings = CheckupPanel(self._look, self._model.channels.checkup, closable=False)
        return GuidePageContent(_("Check-up"), _scrolled(findings), onward=_("Go on"))

    def _trial(self) -> GuidePageContent:
        _ = self._look.words
        trial = TrialPanel(self._look, self._model.channels.trial)
        return GuidePageContent(_("Last step: a trial upload"), column(trial), trial.start, _("Go to Upload"))


def _scrolled(content: QWidget) -> QLayout:
    return column(scrolling(column(content, STRETCH)))
