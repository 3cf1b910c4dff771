"""Newer versions, unpacked beside the user's data. The installed program is never changed."""

import json
import re
import shutil
import sys
import tarfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from clipferry.features.updates.model import VERSION, Release, is_newer
from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.store.files.atomic_write import flush, write_atomically

PROGRAM = "clipferry.exe" if sys.platform == "win32" else "clipferry"


class VersionStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trust = folder / "trust"
        self.trial = folder / "trial"
        self.lock = folder / "update.lock"

    def download_of(self, release: Release) -> Path:
        """Named by its content, so that no other file's start is resumed. Any other is dropped."""
        file = self.folder / f"{release.sha256[:16]}.download"
        for other in set(self.folder.glob("*.download")) - {file}:
            other.unlink()
        return file

    def unpack(self, version: str, archive: Path) -> None:
        """Raises `tarfile.TarError` for anything that would land outside the version's folder."""
        draft = self.folder / "unpacking"
        for leftover in (draft, self.folder / version):
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            with tarfile.open(archive) as packed:
                packed.extractall(draft, filter="data")
            for path in draft.rglob("*"):
                if path.is_file() and not path.is_symlink():
                    with path.open("ab") as file:
                        flush(file)
            retry_on_file_lock(lambda: draft.rename(self.folder / version))
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def program(self, version: str) -> Path | None:
        places = (f"*/{PROGRAM}", f"*.app/Contents/MacOS/{PROGRAM}")
        return next((found for place in places for found in (self.folder / version).glob(place)), None)

    def has_started(self, version: str) -> bool:
        return (self.folder / version / "started").exists() and self.program(version) is not None

    def mark_started(self, version: str) -> None:
        write_atomically(self.folder / version / "started", b"")
        (self.folder / f"{version}.failed").unlink(missing_ok=True)

    def has_failed(self, version: str) -> bool:
        return (self.folder / f"{version}.failed").exists()

    def mark_failed(self, version: str, why: str) -> None:
        # First, as it may be what filled the disk.
        shutil.rmtree(self.folder / version, ignore_errors=True)
        write_atomically(self.folder / f"{version}.failed", why.encode(errors="replace"))

    def make_current(self, version: str, program: Path) -> None:
        """The one step that installs. Every older release reads this file, so its form is fixed."""
        current = {"version": version, "folder": program.parent.relative_to(self.folder).as_posix()}
        write_atomically(self.folder / "current.json", json.dumps(current).encode())

    def prune(self, running: str) -> None:
        for path in self.folder.glob("*.*.*"):
            if re.fullmatch(VERSION, path.name) and is_newer(running, than=path.name):
                shutil.rmtree(path, ignore_errors=True)

    @property
    def checked_at(self) -> datetime | None:
        with suppress(OSError, ValueError):
            return datetime.fromisoformat((self.folder / "checked").read_text(encoding="ascii")).astimezone()
        return None

    def mark_checked(self, now: datetime) -> None:
        write_atomically(self.folder / "checked", now.isoformat().encode())
