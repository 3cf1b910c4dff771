"""Walks folders in natural order, without what the system hides."""

import os
import stat
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from natsort import natsort_keygen, ns

from clipferry.domain.clips.clip import VIDEO_SUFFIXES

_SYSTEM_FOLDERS = (
    "__MACOSX",
    "@eaDir",
    "#recycle",
    "$RECYCLE.BIN",
    "System Volume Information",
    "lost+found",
)
_NATURAL = natsort_keygen(alg=ns.IGNORECASE)


@dataclass(frozen=True)
class FolderListing:
    folder: Path
    files: tuple[Path, ...] = ()
    subfolders: tuple[Path, ...] = ()
    is_readable: bool = True

    @cached_property
    def videos(self) -> list[Path]:
        return [path for path in self.files if is_video(path)]


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def natural_order(path: Path) -> Any:
    """A sort key: 2 before 10, `clip.mp4` before `clip 2.mp4`, and the same on every system."""
    return [_name_order(part) for part in path.parts]


def real_path(path: Path) -> Path:
    """The same for every way to a folder. Unlike `resolve`, it bears a loop of links."""
    try:
        return Path(os.path.realpath(path))
    except OSError:
        # On Windows, a drive's driver may refuse to say.
        return path.absolute()


def printable(path: Path) -> Path:
    """The path itself, unless it has bytes that are not Unicode, which could be neither shown nor stored."""
    text = str(path).encode("utf-8", "replace").decode()
    return path if text == str(path) else Path(text)


def list_folder(folder: Path) -> FolderListing:
    try:
        with os.scandir(folder) as entries:
            shown = [(entry.name, _is_folder(entry)) for entry in entries if not _is_hidden(entry)]
    except OSError:
        return FolderListing(folder, is_readable=False)
    shown.sort(key=lambda entry: _name_order(entry[0]))
    return FolderListing(
        folder,
        files=tuple(folder / name for name, is_folder in shown if not is_folder),
        subfolders=tuple(folder / name for name, is_folder in shown if is_folder),
    )


def walk(root: Path, seen: set[Path]) -> Iterator[FolderListing]:
    """`root` and every folder below it whose real path is not yet in `seen`."""
    above = set(real_path(root).parents)
    waiting = [root]
    while waiting:
        folder = waiting.pop()
        real = real_path(folder)
        # A link that leads upwards would bring in folders beside the one that was chosen.
        if real in seen or real in above:
            continue
        seen.add(real)
        listing = list_folder(folder)
        yield listing
        waiting += reversed(listing.subfolders)


@lru_cache(maxsize=256)
def _name_order(name: str) -> Any:
    stem, dot, suffix = unicodedata.normalize("NFC", name).rpartition(".")
    has_suffix = dot and suffix[:1].isalpha()
    return _NATURAL(stem if has_suffix else stem + dot + suffix), name


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith(".") or entry.name in _SYSTEM_FOLDERS:
        return True
    # Only on Windows is this known from the listing itself, at no cost.
    attributes = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) if os.name == "nt" else 0
    return bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)
