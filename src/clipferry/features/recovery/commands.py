"""Commands about backups, notices and dead letters."""

from pathlib import Path
from typing import Literal

from clipferry.bus.command import Command


class BackUp(Command):
    """`file`."""

    TYPE = "command.backup.create"


class Restore(Command):
    TYPE = "command.backup.restore"

    file: Path


class DismissNotice(Command):
    TYPE = "command.notice.dismiss"

    code: str


class SettleDeadLetter(Command):
    TYPE = "command.dead_letter.settle"

    message_id: str
    action: Literal["replay", "discard"]
