"""Whole, checked copies of the database."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from clipferry.domain.clock import Clock
from clipferry.domain.queue.overview import BackupFile
from clipferry.domain.server_clock import SLACK
from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.store.failures import damaged, disk_failures, is_damage, sqlite_failures

Occasion = Literal["daily", "manual", "before-migration", "before-restore"]
_STAMP = "%Y%m%dT%H%M%S%f"


def revision_of(path: Path, *, check: bool) -> str | None:
    """The schema revision of a database file: empty for one with no tables, None for a damaged one."""
    try:
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            if check and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return None
            if not connection.execute(
                "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"
            ).fetchone():
                return ""
            return str((connection.execute("SELECT version_num FROM alembic_version").fetchone() or [""])[0])
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return None
        raise
    except UnicodeDecodeError:
        return None


def copy_database(source: Path, target: Path, *, as_one_file: bool = False) -> None:
    """Safe while others are using either."""
    with (
        closing(sqlite3.connect(source, timeout=30)) as original,
        closing(sqlite3.connect(target, timeout=30)) as copy,
    ):
        original.backup(copy)
        if as_one_file:
            copy.execute("PRAGMA journal_mode = DELETE")


def _forget_views(backup: Path) -> None:
    """YouTube's figures may not outlive a disconnect or their 30 days, and a backup would."""
    with closing(sqlite3.connect(backup, isolation_level=None)) as connection:
        if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'video_views'").fetchone():
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("DELETE FROM video_views")


def made_at(path: Path) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(path.name.partition("Z-")[0], _STAMP).replace(tzinfo=UTC)
    return None


class Backups:
    def __init__(self, database: Path, clock: Clock) -> None:
        self._database = database
        self._folder = database.parent / "backups"
        self._clock = clock

    def all(self) -> list[BackupFile]:
        """The newest first."""
        dated = ((path, at) for path in self._newest_first("*.db") if (at := made_at(path)))
        return [BackupFile(path=path, made_at=at, size=path.stat().st_size) for path, at in dated]

    def make(self, occasion: Occasion) -> Path:
        path = self._folder / f"{self._clock():{_STAMP}}Z-{occasion}.db"
        draft = path.with_suffix(".part")
        with disk_failures(self._folder), sqlite_failures(self._database):
            self._folder.mkdir(exist_ok=True)
            try:
                copy_database(self._database, draft, as_one_file=True)
                if revision_of(draft, check=True) is None:
                    raise damaged(self._database)
                _forget_views(draft)
                retry_on_file_lock(lambda: draft.replace(path))
            finally:
                draft.unlink(missing_ok=True)
        return path

    def prune(self, keep: int) -> None:
        """Only daily ones: the others were asked for, or are the way back from a change."""
        for old in self._newest_first("*-daily.db")[keep:]:
            old.unlink()
        for cut_short in self._folder.glob("*-daily.part*"):
            cut_short.unlink()

    def _newest_first(self, pattern: str) -> list[Path]:
        """One that is dated in the future was made before the clock was put back, so it comes last."""
        latest = f"{self._clock() + SLACK:{_STAMP}}"
        return sorted(self._folder.glob(pattern), key=lambda path: (path.name < latest, path), reverse=True)
