"""Watched folders, stale prices, and clips that another tool has uploaded."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.domain.clips.matching import Match
from clipferry.features.watching.model import WatchOptions


class AddWatch(Command):
    """Gives a folder that is watched already the new terms. `left_alone`: how many clips were there."""

    TYPE = "command.watch.add"

    folder: Path
    terms: WatchOptions


class RemoveWatch(Command):
    TYPE = "command.watch.remove"

    folder: Path


class LeaveStale(Command):
    """These clips are not called out of date again until their product changes once more."""

    TYPE = "command.stale.leave"

    signatures: dict[str, str]
    """By task id."""


class PauseStale(Command):
    """Pauses many clips in one step. `changed`."""

    TYPE = "command.stale.pause"

    task_ids: tuple[str, ...]


class MarkUploaded(Command):
    """Records that these clips are on the channel. It sends nothing. `marked`: their files."""

    TYPE = "command.match.mark"

    channel_id: str
    matches: tuple[Match, ...]
