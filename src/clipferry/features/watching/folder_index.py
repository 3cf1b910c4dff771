"""Keeps track of what is in a tree of folders, for one `stat` of each folder while nothing happens."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from clipferry.intake.folders import is_video, list_folder, printable, real_path

QUIET = timedelta(seconds=15)
"""How long a whole folder must stay as it is, so that a clip's thumbnail and config arrive with it."""
_TRUST_FOLDER_TIMES = timedelta(minutes=5)
"""Memory cards and some network drives do not date a folder anew when a file is put into it."""


class FileState(NamedTuple):
    size: int
    mtime_ns: int
    ctime_ns: int

    @property
    def stamp(self) -> str:
        return f"{self.size}:{self.mtime_ns}"


@dataclass
class FolderSnapshot:
    """One folder. A new snapshot takes its place whenever one of its files changes."""

    folder: Path
    place: str
    """Its path below the watched folder."""
    real: str
    files: dict[Path, FileState]
    since: datetime
    listed_at: datetime
    subfolders: tuple[Path, ...] = ()
    mtime_ns: int = 0

    @property
    def is_quiet(self) -> bool:
        return self.listed_at - self.since >= QUIET

    @property
    def videos(self) -> dict[str, Path]:
        """By a name that can be stored."""
        return {printable(path).name: path for path in self.files if is_video(path)}


class FolderIndex:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._snapshots: dict[Path, FolderSnapshot] = {}
        self.unreadable: list[Path] = []

    def look(self, now: datetime, closely: Container[str] = ()) -> list[FolderSnapshot]:
        """In natural order. A file that changes in place is noticed at once only in the places named."""
        earlier, self._snapshots, self.unreadable = self._snapshots, {}, []
        # A link that leads upwards would bring in folders beside the one that was chosen.
        passed = set(map(str, real_path(self._root).parents))
        waiting = [self._root]
        while waiting:
            folder = waiting.pop()
            if (snapshot := self._snapshot(folder, earlier.get(folder), now, closely)) is None:
                self.unreadable.append(folder)
            elif snapshot.real not in passed:
                passed.add(snapshot.real)
                self._snapshots[folder] = snapshot
                waiting += reversed(snapshot.subfolders)
        return list(self._snapshots.values())

    def _snapshot(
        self, folder: Path, old: FolderSnapshot | None, now: datetime, closely: Container[str]
    ) -> FolderSnapshot | None:
        try:
            mtime_ns = folder.stat().st_mtime_ns
        except OSError:
            return None
        if (
            old
            and old.mtime_ns == mtime_ns
            and old.is_quiet
            and old.place not in closely
            and abs(now - old.listed_at) < _TRUST_FOLDER_TIMES
        ):
            return old
        listing = list_folder(folder)
        if not listing.is_readable:
            return None
        files = {}
        for path in listing.files:
            with suppress(OSError):
                status = path.stat()
                files[path] = FileState(status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if old and old.files == files and old.since <= now:
            snapshot = old
        else:
            place = printable(folder.relative_to(self._root)).as_posix()
            snapshot = FolderSnapshot(folder, place, str(real_path(folder)), files, since=now, listed_at=now)
        snapshot.subfolders, snapshot.mtime_ns, snapshot.listed_at = listing.subfolders, mtime_ns, now
        return snapshot
