"""Connections that give up soon, and take and return the values that SQLite's would."""

import json
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import psycopg
from psycopg.abc import Buffer, PQGen
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.json import set_json_dumps, set_json_loads
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import Connection, Engine, create_engine, event

from clipferry.domain.problems import Refusal, server
from clipferry.store.repositories.base import in_chunks

T = TypeVar("T")

_CLIENT = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
    "application_name": "clipferry",
}
# The server drops a writer that has gone silent, and that passes the turn on.
_SESSION = """SET timezone = 'UTC'; SET search_path = public; SET jit = off; SET lock_timeout = '30s';
    SET idle_in_transaction_session_timeout = '10s'; SET tcp_user_timeout = '10s';
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3"""
_ESCAPED_NUL = re.compile(r"(\\\\)|\\u0000")


_BEAT_SECONDS = 3
_MOST_BEATS = 40
"""A writer that hangs, such as on a drive, must lose its turn too."""


class TimedConnection(psycopg.Connection[Any]):
    """Gives up on a server that has frozen, or lies behind a dead tunnel. TCP would notice neither."""

    timeout_s: float = 45
    """For one answer. Longer than a wait for the turn to write."""

    def wait(self, gen: PQGen[T], *arguments: Any, **named: Any) -> T:
        return super().wait(self._limited(gen), *arguments, **named)

    def _limited(self, steps: PQGen[T]) -> PQGen[T]:
        deadline = time.monotonic() + self.timeout_s
        try:
            wanted = next(steps)
            while (ready := (yield wanted)) or time.monotonic() < deadline:
                wanted = steps.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result
        self.pgconn.finish()
        raise psycopg.OperationalError("the server does not answer")


class ServerAddress:
    """A server, a database and a login. Printed, it shows no password."""

    def __init__(self, url: str, certificate: Path | None = None) -> None:
        try:
            parts = conninfo_to_dict(url) if url.startswith(("postgresql://", "postgres://")) else {}
        except (psycopg.Error, ValueError):
            parts = {}
        # An “@” in a password, left as it is, would pass the rest of the password off as the host.
        if not parts.get("dbname") or "@" in f"{parts.get('host')}{parts.get('port')}{parts['dbname']}":
            raise Refusal(server.BAD_SERVER_URL())
        self._parts: dict[str, Any] = _CLIENT | parts | {"client_encoding": "UTF8"}
        if certificate:
            trusted = {"sslrootcert": _libpq_path(certificate)}
            self._parts = {"sslmode": "verify-full"} | self._parts | trusted

    def __str__(self) -> str:
        host, port = self._parts.get("host", "localhost"), self._parts.get("port", 5432)
        return f"{host}:{port}/{self._parts['dbname']}"

    def connect(self) -> TimedConnection:
        link = TimedConnection.connect(autocommit=True, **self._parts)
        link.adapters.register_dumper(str, _TextDumper)
        link.adapters.register_loader("numeric", _SumLoader)
        set_json_dumps(_to_json, link)
        set_json_loads(_from_json, link)
        try:
            link.execute(_SESSION)
        except BaseException:
            link.close()
            raise
        return link


def new_engine(connect: Callable[[], TimedConnection]) -> Engine:
    """Its transactions are begun by hand, to save round trips."""
    engine = create_engine(
        "postgresql+psycopg://",
        creator=connect,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        use_native_hstore=False,
        pool_size=3,
        max_overflow=-1,
    )
    event.listen(engine, "do_executemany", _execute_joined)
    return engine


def connection_of(connection: Connection) -> TimedConnection:
    return cast(TimedConnection, connection.connection.driver_connection)


@contextmanager
def heartbeat(link: TimedConnection) -> Iterator[None]:
    """Tells the server that a writer is busy. A machine that is frozen or cut off cannot say so."""
    has_ended = threading.Event()

    def beat() -> None:
        with suppress(psycopg.Error):
            for _ in range(_MOST_BEATS):
                if has_ended.wait(_BEAT_SECONDS):
                    return
                link.execute("SELECT", prepare=False)

    thread = threading.Thread(target=beat, name="heartbeat", daemon=True)
    thread.start()
    try:
        yield
    finally:
        has_ended.set()
        thread.join()


def _libpq_path(file: Path) -> str:
    """On Windows libpq reads a path in the ANSI code page, and misses a Thai one. Its short form is ASCII."""
    if sys.platform == "win32" and not str(file).isascii():
        import ctypes

        short = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(file), short, len(short)):
            return short.value
    return str(file)


def _to_json(value: Any) -> str:
    """PostgreSQL cannot look into JSON that holds a NUL."""
    return _ESCAPED_NUL.sub(lambda found: found[1] or "\ufffd", json.dumps(value, ensure_ascii=False))


def _from_json(text: str | bytes) -> Any:
    """PostgreSQL takes longer numbers and deeper nests than Python does."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _execute_joined(cursor: psycopg.Cursor[Any], statement: str, rows: Any, _: object) -> bool:
    """The driver would use a pipeline, in the midst of which no timeout drops a frozen machine."""
    with psycopg.ClientCursor(cursor.connection) as writer:
        for chunk in in_chunks(rows):
            cursor.execute(";".join(writer.mogrify(statement, row) for row in chunk).encode(), prepare=False)
    return True


class _TextDumper(StrDumperUnknown):
    """PostgreSQL's text cannot hold a NUL."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\ufffd"))


class _SumLoader(Loader):
    """No column is `numeric`, but a sum of integers is."""

    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return float(text) if b"." in text else int(text)
