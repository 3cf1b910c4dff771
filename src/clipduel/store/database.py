"""Transactions that behave the same on SQLite and PostgreSQL."""

import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock
from sqlalchemy import URL, Connection, create_engine, event, exc, func, make_url, select

from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import SettingsError


class Database:
    """The site's SQLite file, or its PostgreSQL database."""

    def __init__(self, home: Path, url: str | None = None) -> None:
        self._home, self._is_sqlite = home, not url
        self._turn: AbstractContextManager[Any] = nullcontext()
        # Parameters hold password hashes and people's words, which must not reach a log.
        options = {"pool_size": 10, "max_overflow": 10, "hide_parameters": True}
        if url:
            self._engine = create_engine(
                _postgres(url), pool_pre_ping=True, connect_args={"connect_timeout": 10}, **options
            )
        else:
            file = URL.create("sqlite", database=str(home / "clipduel.db"))
            self._engine = create_engine(
                file, connect_args={"timeout": 30, "isolation_level": None}, **options
            )
            event.listen(self._engine, "connect", _prepare_sqlite)
            # SQLite's writers wait by sleeping and trying again. A lock hands over at once.
            self._turn = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as link:
                yield link
        except (exc.OperationalError, exc.TimeoutError) as error:
            raise Refusal("unavailable") from error

    @contextmanager
    def write(self, lane: str = "rules") -> Iterator[Connection]:
        """Writers in a lane take turns, across processes, so what one has checked stays true. Never nest."""
        with self._turn, self.read() as link:
            if self._is_sqlite:
                link.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                link.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"clipduel {lane}".encode()))))
            yield link
            link.commit()

    def migrate(self) -> None:
        config = Config()
        config.set_main_option(
            "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
        )
        try:
            # Two processes that turn one new file to WAL at once do not wait for each other.
            with FileLock(self._home / "migration.lock"), self.write() as link:
                config.attributes["connection"] = link
                command.upgrade(config, "head")
        except CommandError as error:
            raise SettingsError(f"The database is from a newer Clipduel; update this one. {error}") from error
        except (Refusal, exc.DatabaseError) as error:
            cause = getattr(error.__cause__, "orig", error.__cause__)
            raise SettingsError(f"The database {self._engine.url} cannot be opened: {cause}") from error

    def close(self) -> None:
        self._engine.dispose()


def _postgres(url: str) -> URL:
    wrong = SettingsError("CLIPDUEL_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE")
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise wrong from None
    if parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise wrong
    return parsed.set(drivername="postgresql+psycopg")


def _prepare_sqlite(link: sqlite3.Connection, _: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        link.execute(f"PRAGMA {pragma}")
