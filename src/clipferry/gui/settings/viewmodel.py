from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from clipferry.app.words import Words
from clipferry.domain.overview import BackupFile
from clipferry.domain.problems import Problem
from clipferry.gui.display import Action, Note, Option, Question, Tone
from clipferry.gui.session import Refresher, Session
from clipferry.gui.settings import fields
from clipferry.gui.settings.fields import Field
from clipferry.messages.commands import BackUp, Restore
from clipferry.messages.responses import Result


class SettingsViewModel(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._backups: Sequence[BackupFile] = ()
        self._lister = Refresher(session, lambda: session.app.queries.backups, self._show_backups)
        self.section = "general"
        self.shows_details = False
        session.settings_changed.connect(self.changed)
        session.channels_changed.connect(self.changed)

    @property
    def sections(self) -> tuple[Option, ...]:
        _ = self._session.words
        return (
            Option("general", _("General")),
            Option("clips", _("New clips")),
            Option("pacing", _("Pacing")),
            Option("connection", _("Speed and quota")),
            Option("desktop", _("This computer")),
            Option("backups", _("Backups")),
        )

    def show_section(self, section: str) -> None:
        self.section, self.shows_details = section, False
        self.refresh()
        self.changed.emit()

    def toggle_details(self) -> None:
        self.shows_details = not self.shows_details
        self.changed.emit()

    def refresh(self) -> None:
        if self.section == "backups":
            self._lister.request()

    @property
    def fields(self) -> list[Field]:
        sections: dict[str, Callable[[Words], list[Field]]] = {
            "general": fields.general,
            "clips": partial(fields.clips, channels=self._session.channels),
            "pacing": fields.pacing,
            "connection": fields.connection,
            "desktop": fields.desktop,
            "backups": fields.backups,
        }
        return sections[self.section](self._session.words)

    @property
    def values(self) -> dict[str, Any]:
        return self._session.settings.flat()

    def set(self, key: str, value: Any) -> None:
        if value != self.values[key]:
            self._session.change_settings({key: value}, partial(self._session.told.emit, None), self._refuse)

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

    def _ask_restore(self, backup: BackupFile) -> None:
        _ = self._session.words
        title = _("Go back to the backup of {time}?", time=_.time(backup.made_at))
        text = _(
            "Clips that you added since then leave the queue. "
            "The channel is checked first, so nothing is posted twice."
        )
        restore = partial(
            self._session.send, Restore(file=backup.path), partial(self._done, _("The backup is restored."))
        )
        self._session.asked.emit(Question(title, text, Action(_("Restore"), restore)))

    def _done(self, text: str, _result: Result) -> None:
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
