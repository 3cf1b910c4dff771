"""A team's database, as one member on one machine sees it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, event

from clipferry.domain.clock import Clock, system_clock
from clipferry.domain.problems import Problem, Refusal, server
from clipferry.domain.topics import Topic
from clipferry.store.changes import topics_written, track_writes
from clipferry.store.database import Database
from clipferry.store.failures import StorageFailure
from clipferry.store.postgres import revisions
from clipferry.store.postgres.change_listener import ChangeListener, announcement
from clipferry.store.postgres.driver import (
    ServerAddress,
    TimedConnection,
    connection_of,
    heartbeat,
    new_engine,
)
from clipferry.store.postgres.failures import server_failures
from clipferry.store.repositories.base import MACHINE
from clipferry.store.team.transaction import TeamTransaction
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import TAKE_TURN, Turn

_STANDING = "SELECT clock_timestamp(), version_num FROM alembic_version"
_READ = f"""BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
    SET LOCAL idle_in_transaction_session_timeout = '5min'; {_STANDING}"""
_WRITE = f"BEGIN ISOLATION LEVEL READ COMMITTED; {{turns}}; SELECT notice_restore(); {_STANDING}"
_REST_SECONDS = 1
"""After a failed try to connect, so that not every thread waits for its own."""


class PostgresDatabase(Database):
    """Connects when it is first used, and again whenever the server is back."""

    def __init__(
        self, url: str, machine: str, clock: Clock | None = None, certificate: Path | None = None
    ) -> None:
        """Time is the server's, unless a `clock` is given."""
        self.machine = machine
        self.address = ServerAddress(url, certificate)
        self._clock = clock
        self._skew = timedelta()
        self._is_checked = False
        self._failed: tuple[float, Problem] | None = None
        self._writing = {turn: threading.Lock() for turn in Turn}
        """One thread at a time asks for a turn, or a frozen machine would be given it again and again."""
        self._changes = ChangeListener(self._connect)
        self.engine = new_engine(self._connect)
        track_writes(self.engine)
        event.listen(self.engine, "connect", self._opened)
        event.listen(self.engine, "close", self._closed)

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        with self._transaction(_READ) as tx:
            yield tx
            # A rollback would make the driver forget its prepared statements.
            tx.connection.commit()

    @contextmanager
    def write(self, *turns: Turn) -> Iterator[Transaction]:
        wanted = sorted(turns or [Turn.QUEUE])
        opening = _WRITE.format(turns="; ".join(TAKE_TURN[turn] for turn in wanted))
        with self._writing[wanted[0]], self._transaction(opening) as tx:
            with heartbeat(connection_of(tx.connection)):
                yield tx
            self._commit(tx.connection)

    @contextmanager
    def create(self) -> Iterator[Transaction]:
        """Makes the schema in an empty database. If the block fails, it is empty again."""
        with server_failures(self.address), self.engine.connect() as connection:
            now = revisions.create(connection, str(self.address))
            yield self._within(connection, now)
            self._commit(connection)

    def version(self) -> int:
        with server_failures(self.address):
            return self._changes.count()

    def take_changes(self) -> set[Topic]:
        return self._changes.take()

    def now(self) -> datetime:
        return self._clock() if self._clock else system_clock() + self._skew

    def restore(self, backup: Path) -> None:
        raise Refusal(server.BACKUPS_ON_SERVER())

    def close(self) -> None:
        self._changes.close()
        self.engine.dispose()

    @contextmanager
    def _transaction(self, opening: str) -> Iterator[Transaction]:
        with server_failures(self.address):
            if not self._is_checked:
                with self.engine.connect() as connection:
                    revisions.bring_up_to_date(connection, str(self.address))
                self._is_checked = True
            connection, now, revision = self._begin(opening)
            with connection:
                # The owner may have updated while this process ran.
                revisions.require_current(revision)
                yield self._within(connection, now)

    def _begin(self, opening: str, *, may_retry: bool = True) -> tuple[Connection, datetime, str]:
        connection = self.engine.connect()
        link = connection_of(connection)
        try:
            connection.begin()
            cursor = link.execute(opening, prepare=False)
            while cursor.nextset():
                pass
            ((now, revision),) = cursor.fetchall()
            return connection, now, revision
        except BaseException:
            is_stale = link.broken
            connection.invalidate()
            connection.close()
            if not (is_stale and may_retry):
                raise
        # The server was restarted since these were last used. The pool stays, for those that are in use.
        self.engine.pool.dispose()
        return self._begin(opening, may_retry=False)

    def _within(self, connection: Connection, server_time: datetime) -> Transaction:
        self._skew = server_time - system_clock()
        link: Any = connection.connection.driver_connection
        # With the login, so that no member can write in the name of another's machine.
        connection.info[MACHINE] = f"{link.info.user}:{self.machine}"
        return TeamTransaction(connection, self._clock() if self._clock else server_time.astimezone(UTC))

    def _commit(self, connection: Connection) -> None:
        topics = {Topic.TEAM, *topics_written(connection)}
        # In one message, so that a machine cannot freeze while it holds the totals, which all writers share.
        ending = f"SELECT fold_task_totals(); {announcement(topics)}; COMMIT"
        results = connection_of(connection).execute(ending, prepare=False)
        results.nextset()
        has_written = results.fetchone()
        connection.commit()
        if has_written:
            self._changes.note(topics)

    def _connect(self) -> TimedConnection:
        if (failed := self._failed) and time.monotonic() < failed[0]:
            raise StorageFailure(failed[1])
        began = time.monotonic()
        try:
            with server_failures(self.address):
                return self.address.connect()
        except StorageFailure as failure:
            if time.monotonic() - began > _REST_SECONDS:
                self._failed = time.monotonic() + _REST_SECONDS, failure.problem
            raise

    def _opened(self, link: TimedConnection, record: Any) -> None:
        record.info["backend"] = link.info.backend_pid
        self._changes.own_backends.add(link.info.backend_pid)

    def _closed(self, _: TimedConnection, record: Any) -> None:
        self._changes.own_backends.discard(record.info.get("backend"))
