"""Commands about backups, notices and dead letters."""

from pathlib import Path
from typing import Literal

from clipferry.bus.command import Command
from clipferry.domain.value import Value
from clipferry.features.recovery.model import BackupExported, BackupImported


class BackupMade(Value):
    file: Path


class BackUp(Command[BackupMade]):
    TYPE = "command.backup.create"


class Restore(Command[None]):
    TYPE = "command.backup.restore"

    file: Path


class ExportBackup(Command[BackupExported]):
    """Saves one file for another computer, with no secrets."""

    TYPE = "command.backup.export"

    file: Path


class ImportBackup(Command[BackupImported]):
    TYPE = "command.backup.import"

    file: Path
    places: tuple[Path, ...] = ()
    """Where to look first for its product folders."""


class DismissNotice(Command[None]):
    TYPE = "command.notice.dismiss"

    code: str


class SettleDeadLetter(Command[None]):
    TYPE = "command.dead_letter.settle"

    message_id: str
    action: Literal["replay", "discard"]
