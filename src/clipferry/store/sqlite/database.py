"""A lone seller's database: opened safely, backed up, and recovered when it is damaged."""

import json
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, cast

from filelock import FileLock
from sqlalchemy import URL, Connection, create_engine, event

from clipferry.domain.clock import Clock
from clipferry.domain.problems import Problem, Refusal, data
from clipferry.domain.topics import Topic
from clipferry.gui_yield import runs_in_slices, yield_to_gui
from clipferry.store.changes import topics_written, track_writes
from clipferry.store.columns import decode_json
from clipferry.store.database import Database, migrate
from clipferry.store.failures import damage_marker, damaged, disk_failures, sqlite_failures
from clipferry.store.files.backups import Backups, copy_database, made_at, revision_of
from clipferry.store.files.receipts import Receipts
from clipferry.store.repositories import recovery_pause
from clipferry.store.repositories.state import NUMBERED_SHORTS_KEY, RECEIPTS_SIZE_KEY
from clipferry.store.sqlite import receipt_repair
from clipferry.store.sqlite.commit_counter import ChangeReader, CommitFile, next_commit_number
from clipferry.store.sqlite.restoring import catch_up
from clipferry.store.sqlite.startup_check import StartupCheck
from clipferry.store.tables import REVISION
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

_STEPS_BETWEEN_YIELDS = 10_000
"""Of SQLite's virtual machine: a millisecond or two."""
_CHECK_AT_OPENING_BELOW = 16 * 1024**2
"""A larger file would slow every start. It is checked with each backup instead."""
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    # Without it, macOS may lose a commit when the power fails.
    "fullfsync = ON",
    "foreign_keys = ON",
    # So that a change to a thousand clips spills neither its pages nor its statement's undo log to disk.
    "cache_size = -16000",
    "temp_store = MEMORY",
)


class SqliteDatabase(Database):
    backups: Backups

    def __init__(self, path: Path, clock: Clock, *, is_draft: bool = False) -> None:
        """A draft is a backup on its way to being restored."""
        self.backups = Backups(path, clock)
        self._path = path
        self._receipts = Receipts(path.with_name("receipts.jsonl"))
        self._commits = CommitFile(path.with_suffix(".commits"))
        # Until the check has passed, a commit must not wipe out the traces of a rollback.
        self._is_counting = False
        self._clock = clock
        # Threads queue here, since SQLite's own waiting is a series of sleeps.
        self._writing = threading.Lock()
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": 30, "isolation_level": None},
            json_serializer=partial(json.dumps, ensure_ascii=False),
            json_deserializer=decode_json,
            hide_parameters=True,
            max_overflow=-1,
            # A write empties the page cache of every other connection, so the last one used is the best.
            pool_use_lifo=True,
        )
        event.listen(self.engine, "connect", _configure)
        track_writes(self.engine)
        try:
            with disk_failures(path.parent), sqlite_failures(path):
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with FileLock(path.with_suffix(".lock")):
                    self._make_ready()
                    if not is_draft:
                        self._check_continuity()
                self._watcher = sqlite3.connect(path, timeout=30, check_same_thread=False)
                self._changes = ChangeReader(self._watcher)
        except BaseException:
            self.engine.dispose()
            raise

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        with sqlite_failures(self._path), self.engine.connect() as connection:
            _set_yielding(_driver(connection), runs_in_slices())
            connection.exec_driver_sql("BEGIN")
            yield Transaction(connection, self._clock())

    @contextmanager
    def write(self, *turns: Turn) -> Iterator[Transaction]:
        with self._writing, sqlite_failures(self._path):
            commit_number = None
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                # Others wait for a write, so it never waits for the window.
                _set_yielding(driver := _driver(connection), False)
                changes_before = driver.total_changes
                yield (tx := Transaction(connection, self._clock()))
                if self._is_counting and driver.total_changes != changes_before:
                    topics = topics_written(connection) or {Topic.EVERYTHING}
                    commit_number = next_commit_number(driver, topics)
                    self._receipts.add(tx.history.new_receipts, commit_number)
                    if tx.history.new_receipts:
                        tx.state.put(RECEIPTS_SIZE_KEY, self._receipts.size())
            if commit_number:
                self._commits.write(commit_number)

    def now(self) -> datetime:
        return self._clock()

    def version(self) -> int:
        with sqlite_failures(self._path):
            return int(self._watcher.execute("PRAGMA data_version").fetchone()[0])

    def take_changes(self) -> set[Topic]:
        with sqlite_failures(self._path):
            return self._changes.take()

    def restore(self, backup: Path) -> None:
        if not backup.is_file() or not (revision := revision_of(backup, check=True)):
            raise Refusal(data.BAD_BACKUP(file=str(backup)))
        _refuse_newer(backup, revision)
        self.backups.make("before-restore")
        self._go_back_to(backup, data.DATA_RESTORED(backup_at=made_at(backup) or self._clock()))

    def find_damage(self) -> list[Problem]:
        with sqlite_failures(self._path):
            if revision_of(self._path, check=True) is None:
                return [damaged(self._path).problem]
        with self.read() as tx:
            found = [task.problem for task in tx.tasks.damaged() if task.problem]
            found += [data.RECOVERY_PAUSE()] if recovery_pause.is_on(tx) else []
        found += filter(None, [self._repair_receipts()])
        unusable = (each.path for each in self.backups.all() if not revision_of(each.path, check=True))
        return found + [data.BACKUP_DAMAGED(file=str(path)) for path in unusable]

    def close(self) -> None:
        self._watcher.close()
        self.engine.dispose()

    def _make_ready(self) -> None:
        revision: str | None = ""
        if self._path.exists():
            check = self._path.stat().st_size < _CHECK_AT_OPENING_BELOW
            revision = None if damage_marker(self._path).exists() else revision_of(self._path, check=check)
        if revision:
            _refuse_newer(self._path, revision)
            if revision != REVISION:
                self.backups.make("before-migration")
                self._migrate()
        elif revision is None or self.backups.all():
            self._recover()
        else:
            with self.write() as tx:
                migrate(tx.connection)
                tx.state.put(NUMBERED_SHORTS_KEY, True)

    def _check_continuity(self) -> None:
        check = StartupCheck(self._path, self._commits, self._receipts)
        is_counter_damaged = self._commits.is_damaged()
        with self.read() as tx:
            passes, has_shrunk = check.passes(tx), receipt_repair.has_shrunk(tx, self._receipts)
        if not passes:
            with self.write() as tx:
                check.repair(tx)
        self._is_counting = True
        notice = data.FILE_REBUILT(file=str(self._commits.path)) if is_counter_damaged else None
        if notice := (has_shrunk and self._repair_receipts(resized=True)) or notice:
            with self.write() as tx:
                tx.state.add_notice(notice)

    def _repair_receipts(self, *, resized: bool = False) -> Problem | None:
        with self.read() as tx:
            lost = receipt_repair.lost_receipts(tx, self._receipts)
        if not (lost or resized):
            return None
        with self.write() as tx:
            return receipt_repair.rewrite(tx, self._receipts, lost)

    def _migrate(self) -> None:
        with self.write() as tx:
            migrate(tx.connection)

    def _recover(self) -> None:
        aside = self._path.parent / "damaged" / f"{self._clock():%Y%m%dT%H%M%S%f}Z"
        aside.mkdir(parents=True)
        # The marker goes last, so that a recovery that is cut short starts over.
        damage_marker(self._path).touch()
        for part in self._path.parent.glob(self._path.name + "*"):
            part.rename(aside / part.name)
        whole = (b for b in self.backups.all() if "" < (revision_of(b.path, check=True) or "") <= REVISION)
        if backup := next(whole, None):
            self._go_back_to(backup.path, data.DATA_RECOVERED(backup_at=backup.made_at, folder=str(aside)))
        else:
            self._migrate()
            self._catch_up(self, None, data.DATA_STARTED_OVER(folder=str(aside)))
        damage_marker(self._path).unlink()

    def _go_back_to(self, backup: Path, notice: Problem) -> None:
        """The copy is marked as restored before it goes live, so that no crash can leave it trusted."""
        draft = self._path.parent / "restoring" / self._path.name
        with disk_failures(draft.parent), sqlite_failures(self._path):
            shutil.rmtree(draft.parent, ignore_errors=True)
            draft.parent.mkdir()
            copy_database(backup, draft)
            with closing(SqliteDatabase(draft, self._clock, is_draft=True)) as restored:
                self._catch_up(restored, made_at(backup), notice)
            with self._writing:
                copy_database(draft, self._path)
            shutil.rmtree(draft.parent)

    def _catch_up(self, restored: Database, backup_at: datetime | None, notice: Problem) -> None:
        with restored.write() as tx:
            catch_up(tx, backup_at, self._receipts)
            tx.state.add_notice(notice)
            if notice.code != data.DATA_RESTORED.code:
                recovery_pause.begin(tx)
            StartupCheck(self._path, self._commits, self._receipts).accept(tx)


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    # One damaged byte must fail its own value, and not the whole query.
    connection.text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _set_yielding(driver: sqlite3.Connection, is_on: bool) -> None:
    """Between rows, and within a sort or a count, which gives no row for long."""
    driver.row_factory = _row_after_yielding if is_on else None
    driver.set_progress_handler(yield_to_gui if is_on else None, _STEPS_BETWEEN_YIELDS)


def _row_after_yielding(_cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> tuple[Any, ...]:
    yield_to_gui()
    return row


def _refuse_newer(path: Path, revision: str) -> None:
    # Revisions are numbered in order, so this needs no Alembic.
    if revision > REVISION:
        raise Refusal(data.DATA_TOO_NEW(file=str(path)))
