"""Watched folders, stale prices, and clips that another tool has uploaded."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.bus.results import Changed
from clipferry.domain.clips.matching import Match
from clipferry.domain.value import Value
from clipferry.features.watching.model import WatchOptions


class WatchAdded(Value):
    left_alone: int
    """How many clips were there already."""


class AddWatch(Command[WatchAdded]):
    """Gives a folder that is watched already the new terms."""

    TYPE = "command.watch.add"

    folder: Path
    terms: WatchOptions


class RemoveWatch(Command[None]):
    TYPE = "command.watch.remove"

    folder: Path


class LeaveStale(Command[None]):
    """These clips are not called out of date again until their product changes once more."""

    TYPE = "command.stale.leave"

    signatures: dict[str, str]
    """By task id."""


class PauseStale(Command[Changed]):
    """Pauses many clips in one step."""

    TYPE = "command.stale.pause"

    task_ids: tuple[str, ...]


class ClipsMarked(Value):
    marked: list[Path]


class MarkUploaded(Command[ClipsMarked]):
    """Records that these clips are on the channel. It sends nothing."""

    TYPE = "command.match.mark"

    channel_id: str
    matches: tuple[Match, ...]
