"""Commands about backups, notices and dead letters."""

from pathlib import Path
from typing import Literal

from clipferry.bus.command import Command
from clipferry.domain.value import Value


class BackupMade(Value):
    file: Path


class BackUp(Command[BackupMade]):
    TYPE = "command.backup.create"


class Restore(Command[None]):
    TYPE = "command.backup.restore"

    file: Path


class DismissNotice(Command[None]):
    TYPE = "command.notice.dismiss"

    code: str


class SettleDeadLetter(Command[None]):
    TYPE = "command.dead_letter.settle"

    message_id: str
    action: Literal["replay", "discard"]
