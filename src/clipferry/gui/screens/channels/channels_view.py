from functools import partial

from PySide6.QtWidgets import QFrame

from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    CardColumn,
    card,
    column,
    empty_state,
    panel,
    row,
    rule,
    scrolling,
    symbol,
)
from clipferry.gui.common.widgets.lazy_stack import LazyStack
from clipferry.gui.common.widgets.notes import TONE_ICONS, Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.affiliate_id_view import AffiliateDialog
from clipferry.gui.screens.channels.channels_viewmodel import ChannelCard, ChannelsViewModel
from clipferry.gui.screens.channels.checkup_view import CheckupPanel
from clipferry.gui.screens.channels.privacy_policy_view import open_privacy
from clipferry.gui.screens.channels.publish_app_view import PublishAppDialog
from clipferry.gui.screens.channels.sign_in_view import choose_client, numbered, signing_in_notes
from clipferry.gui.screens.channels.trial_view import open_trial


class ChannelsView(ScreenView[ChannelsViewModel]):
    def __init__(self, look: Look, model: ChannelsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._cards = CardColumn(self._channel_card)
        self._signing_in = Notes(look)
        self._another = Button(look, _("Connect another channel"), model.sign_in, "plus")
        self._setup, self._first = LazyStack(), LazyStack()
        self._key_place = Text(role="small")
        self._replace = Button(look, _("Use another client file…"), self._browse, role="quiet")
        privacy = Button(look, _("Privacy policy"), partial(open_privacy, self, look, model), role="quiet")
        foot = row(self._key_place, self._replace, privacy, grow=self._key_place)
        findings = CheckupPanel(look, model.checkup, closable=True)
        body = scrolling(column(findings, self._setup, self._first, self._cards, foot, STRETCH, gap=10))
        guide = Button(look, _("Set up step by step"), model.open_guide, "map-marker-path")
        check = Button(look, _("Check-up"), model.checkup.run, "stethoscope")
        header = row(Text(_("Channels"), "title", wraps=False), STRETCH, guide, check, self._another)
        self.setLayout(column(header, self._signing_in, body, grow=body))
        guide.setVisible(not model.is_practice)
        self._refresh()

    def _setup_card(self) -> QFrame:
        look, _ = self._look, self._look.words
        steps = column(gap=6)
        for number, (text, action) in enumerate(self._model.cloud_steps, 1):
            steps.addLayout(
                numbered(number, text, Button(look, action.label, action.run, action.icon, "quiet"))
            )
        hint = Text(_("Then drop the downloaded file anywhere on this window."), "strong")
        choose = Button(look, _("Choose client_secret.json"), self._browse, "file-key-outline", "main")
        drop = panel(
            row(symbol(look, "tray-arrow-down", "info", 30), hint, choose, gap=12, margin=PAD, grow=hint),
            "drop",
        )
        later = Text(_("Not ready yet? You can try everything without an account."), "muted")
        practice = Button(look, _("Try the practice channel"), self._model.try_practice, "school-outline")
        return card(
            Text(_("First, get your own key from Google"), "heading"),
            Text(
                _(
                    "It is free, and done only once. "
                    "It lets Clipferry upload for you, with no one in between."
                ),
                "muted",
            ),
            steps,
            drop,
            rule(),
            row(later, practice, grow=later),
            gap=10,
        )

    def _first_channel_card(self) -> QFrame:
        look, _ = self._look, self._look.words
        text = _(
            "Your browser opens: sign in as the channel's owner, and tick the box for YouTube.\n"
            "If Google says that the app is not verified, press Advanced and go on. The app is your own."
        )
        ask_first = partial(open_privacy, self, look, self._model, self._model.sign_in)
        connect = Button(look, _("Connect my channel"), ask_first, "login", "main")
        first = panel(empty_state(look, "youtube", _("Now connect your channel"), text, connect), "card")
        first.setMinimumHeight(300)
        return first

    def _channel_card(self, channel: ChannelCard) -> QFrame:
        look, _, state = self._look, self._look.words, channel.state
        icon = TONE_ICONS[Tone.GOOD if state.tone is Tone.PLAIN else state.tone]
        status = Text(state.text, "muted")
        words = column(
            Text(channel.title, "heading"), row(symbol(look, icon, state.tone, 18), status, gap=6), gap=0
        )
        buttons = (Button.of(look, action) for action in channel.actions)
        line = row(symbol(look, "youtube", "error", 44), words, *buttons, grow=words)
        line.insertSpacing(1, 8)
        affiliate = Text(channel.affiliate, "muted")
        edit = partial(AffiliateDialog, self, look, self._model, channel)
        change = Button(look, _("Set this channel's affiliate id"), edit, "pencil-outline", "quiet")
        try_it = partial(open_trial, self, look, self._model.trial, channel.id)
        trial = Button(look, _("Trial upload"), try_it, "flask-outline", "quiet")
        lines = [row(affiliate, change, trial, grow=affiliate)]
        if channel.sign_in_end:
            end = Text(channel.sign_in_end, "muted")
            lift = Button(
                look, _("Lift the 7-day limit"), self._lift_limit, "calendar-remove-outline", "quiet"
            )
            lines.insert(0, row(end, lift, grow=end))
        return card(line, rule(), *lines)

    def _lift_limit(self) -> None:
        PublishAppDialog(self, self._look, self._model.publishing())

    def _refresh(self) -> None:
        model = self._model
        cards = model.cards
        self._cards.show_cards(cards)
        if not model.has_client:
            self._setup.show_page("setup", self._setup_card)
        elif not cards:
            self._first.show_page("first", self._first_channel_card)
        self._setup.setVisible(not model.has_client)
        self._first.setVisible(model.has_client and not cards)
        self._another.setVisible(model.has_client and bool(cards))
        self._replace.setVisible(model.has_client and not model.is_practice)
        self._another.setEnabled(not model.is_signing_in)
        self._first.setEnabled(not model.is_signing_in)
        self._key_place.setText(model.key_place)
        self._signing_in.show_notes(signing_in_notes(self._look, model))

    def _browse(self) -> None:
        choose_client(self, self._look, self._model)
