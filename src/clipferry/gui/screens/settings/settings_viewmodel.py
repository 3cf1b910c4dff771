from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from clipferry.bus.command import Command
from clipferry.domain.problems import Problem
from clipferry.domain.queue.overview import BackupFile
from clipferry.domain.queue.team_limits import TEAM_LIMITS
from clipferry.domain.roles import EVERY_CHANNEL
from clipferry.features.recovery.commands import BackUp, Restore
from clipferry.features.settings.commands import SetSettings
from clipferry.features.settings.model import AllSettings, is_in_database
from clipferry.features.settings.service import SettingsService
from clipferry.features.templates.commands import SetTagRules
from clipferry.gui.common.display_values import Action, Note, Option, Question, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.backup_file.backup_file_viewmodel import BackupFileViewModel
from clipferry.gui.screens.settings import defaults, fields
from clipferry.gui.screens.settings.fields import SettingField
from clipferry.gui.screens.settings.webhooks_viewmodel import WebhooksViewModel
from clipferry.gui.screens.team.join_leave_viewmodel import JoinLeaveViewModel
from clipferry.gui.screens.templates.form import rules_as_typed, rules_of
from clipferry.gui.screens.updates.updates_viewmodel import UpdatesViewModel
from clipferry.i18n.translator import Translator


class SettingsViewModel(ScreenViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.updates = session.shared(UpdatesViewModel)
        self.backup_file = BackupFileViewModel(session)
        self.backup_file.imported.connect(self.refresh)
        self.webhooks = WebhooksViewModel(session)
        self.join_leave = None if session.app.home.practice else JoinLeaveViewModel(session)
        self._backups: Sequence[BackupFile] = ()
        self._lister = Refresher(session, lambda: session.app.queries.backups, self._show_backups)
        self._stored = AllSettings(session.settings)
        self._reader = Refresher(session, lambda: session.app.service(SettingsService).all, self._show_stored)
        self._channel_id = ""
        self.section = "general"
        self.shows_details = False
        session.settings_changed.connect(self.changed)
        session.channels_changed.connect(self.changed)

    @property
    def sections(self) -> tuple[Option, ...]:
        session, _ = self._session, self._session.words
        offers = (
            (True, "general", _("General")),
            (session.may_edit(), "clips", _("New clips")),
            (session.may_edit(), "channel", _("Each channel")),
            (session.may_publish(), "pacing", _("Pacing")),
            (session.may_publish(), "connection", _("Speed and quota")),
            (True, "desktop", _("This computer")),
            (not session.team, "backups", _("Backups")),
            (True, "updates", _("Updates")),
        )
        return tuple(Option(name, label) for is_offered, name, label in offers if is_offered)

    def show_tab(self, section: str) -> None:
        self.section, self.shows_details = section, False
        self.refresh()
        self.changed.emit()

    def toggle_details(self) -> None:
        self.shows_details = not self.shows_details
        self.changed.emit()

    def refresh(self) -> None:
        if self.section == "backups":
            self._lister.request()
        elif self.section in ("clips", "channel") or (
            self._is_in_team and self.section in ("pacing", "connection")
        ):
            self._reader.request()

    @property
    def channels(self) -> list[Option]:
        return [
            Option(channel.id, channel.title)
            for channel in self._session.channels
            if self._session.may_edit(channel.id)
        ]

    @property
    def channel_id(self) -> str:
        """The one whose own defaults are shown. Empty where none is connected."""
        ids: list[str] = [channel.value for channel in self.channels]
        return self._channel_id if self._channel_id in ids else next(iter(ids), "")

    def show_channel(self, channel_id: str) -> None:
        self._channel_id = channel_id
        self.changed.emit()

    def connect_channel(self) -> None:
        self._session.screen_wanted.emit(Screen.CHANNELS)

    @property
    def fields(self) -> list[SettingField]:
        sections: dict[str, Callable[[Translator], list[SettingField]]] = {
            "general": fields.general,
            "clips": partial(defaults.for_all_channels, known=self._known),
            "channel": self._channel_fields,
            "pacing": fields.pacing,
            "connection": fields.connection,
            "desktop": fields.desktop,
            "backups": fields.backups,
            "updates": fields.updates,
        }
        may_publish = self._session.may_publish(self.channel_id if self.section == "channel" else None)
        offered = sections[self.section](self._session.words)
        allowed = [field for field in offered if may_publish or not is_in_database(field.key)]
        return self._as_in_team(allowed) if self._is_in_team else allowed

    @property
    def values(self) -> dict[str, Any]:
        return self._known.flat()

    def set(self, key: str, value: Any) -> None:
        if value != self.values.get(key, value):
            self._send(self._known.change(key, value))

    @property
    def tag_rules(self) -> list[tuple[str, str]]:
        return rules_as_typed(self._stored.library)

    def set_tag_rules(self, rules: Iterable[tuple[str, str]]) -> None:
        self._send(SetTagRules(rules=rules_of(rules)))

    @property
    def backups(self) -> list[tuple[str, Action]]:
        _ = self._session.words
        return [
            (
                f"{_.time(each.made_at)} · {_.size(each.size)}",
                Action(_("Restore"), partial(self._ask_restore, each), "history", str(each.path)),
            )
            for each in self._backups
        ]

    def back_up(self) -> None:
        _ = self._session.words
        self._session.send(BackUp(), partial(self._done, _("The backup is made.")))

    @property
    def _known(self) -> AllSettings:
        return replace(self._stored, settings=self._session.settings, channels=self._session.channels)

    @property
    def _is_in_team(self) -> bool:
        return self._session.app.home.is_in_team

    def _as_in_team(self, offered: list[SettingField]) -> list[SettingField]:
        """The team's limits say that they are, and are offered only to a manager of every channel."""
        _, may_limit = self._session.words, self._session.may_publish(EVERY_CHANNEL)
        shared = _("It holds for every computer in the team.")
        return [
            replace(field, explanation=f"{field.explanation} {shared}") if field.key in TEAM_LIMITS else field
            for field in offered
            if may_limit or field.key not in TEAM_LIMITS
        ]

    def _channel_fields(self, words: Translator) -> list[SettingField]:
        return defaults.for_channel(words, self._known, self.channel_id) if self.channel_id else []

    def _send(self, command: Command[None]) -> None:
        if isinstance(command, SetSettings) and not (
            self._is_in_team and TEAM_LIMITS & command.values.keys()
        ):
            hide_message = partial(self._session.told.emit, None)
            self._session.change_settings(command.values, hide_message, self._refuse)
        else:
            self._session.send(command, self._stored_anew, self._refuse)

    def _stored_anew(self, _result: object) -> None:
        self._session.told.emit(None)
        self._reader.request()

    def _show_stored(self, stored: AllSettings) -> None:
        self._stored = stored
        self.changed.emit()

    def _ask_restore(self, backup: BackupFile) -> None:
        _ = self._session.words
        title = _("Go back to the backup of {time}?", time=_.time(backup.made_at))
        text = _(
            "Clips that you added since then leave the queue. "
            "The channel is checked first, so nothing is posted twice."
        )
        restored = partial(self._done, _("The backup is restored."))
        restore = partial(self._session.send, Restore(file=backup.path), restored)
        self._session.asked.emit(Question(title, text, Action(_("Restore"), restore)))

    def _done(self, text: str, _result: object) -> None:
        self._session.told.emit(Note(text, Tone.GOOD))
        self._lister.request()

    def _refuse(self, problem: Problem) -> None:
        labels = {field.key: field.label for field in self.fields}
        key = str(problem.values.get("key"))
        self._session.tell(
            problem.model_copy(update={"values": problem.values | {"key": labels.get(key, key)}})
        )
        self.changed.emit()

    def _show_backups(self, backups: list[BackupFile]) -> None:
        self._backups = backups
        self.changed.emit()
