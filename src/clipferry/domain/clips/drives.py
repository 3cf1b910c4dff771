"""A shared drive has one name for the whole team, and a path of its own on each computer."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import TypeVar

from clipferry.domain.value import Value

MARK = "drive:"
"""Begins a stored folder that lies on a named drive, such as `drive:NAS/clips/fan`."""
NAME = re.compile(r"[^\x00-\x1f/\\:]{1,40}")

P = TypeVar("P", bound=PurePath)


class Drive(Value):
    name: str
    folder: Path | None
    """None: clips are on it, but this computer has not said where it is."""


def spelling(name: str) -> str:
    """The same for all the ways in which file systems write one name: ำ whole or in two parts, A or a."""
    return unicodedata.normalize("NFKD", name).casefold()


def drive_of(stored: str) -> str | None:
    return stored.removeprefix(MARK).partition("/")[0] if stored.startswith(MARK) else None


def for_team(folder: PurePath, drives: Mapping[str, PurePath]) -> str:
    """The folder as it is stored. Of two drives that hold it, the inner one names it."""
    parts = [spelling(part) for part in folder.parts]
    for name, drive in sorted(drives.items(), key=lambda named: -len(named[1].parts)):
        if parts[: len(drive.parts)] == [spelling(part) for part in drive.parts]:
            return "/".join([MARK + name, *folder.parts[len(drive.parts) :]])
    return str(folder)


def for_here(stored: str, drives: Mapping[str, P]) -> P | None:
    """None for a folder on no drive that this computer knows, or one that would lead out of its drive."""
    if (name := drive_of(stored)) is None:
        return None
    drive = next((path for known, path in drives.items() if spelling(known) == spelling(name)), None)
    parts = stored.split("/")[1:]
    if drive is None:
        return None
    folder = drive.joinpath(*parts)
    return folder if folder.is_relative_to(drive) and ".." not in folder.parts[len(drive.parts) :] else None
