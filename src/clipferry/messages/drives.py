from pathlib import Path

from clipferry.messages.commands import Command


class SetDrive(Command):
    """Says where a team's shared drive is on this computer. With no folder, forgets that."""

    TYPE = "command.drive.set"

    name: str
    folder: Path | None
