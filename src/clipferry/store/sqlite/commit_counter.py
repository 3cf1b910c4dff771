"""Numbers the database's commits, and repeats the number in a file, so that a rollback shows."""

import os
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from clipferry.domain.topics import Topic
from clipferry.store.repositories.state import CHANGED_KEY, COMMITS_KEY

_INCREMENT = f"""INSERT INTO system_state (key, value) VALUES ('{COMMITS_KEY}', 1)
    ON CONFLICT (key) DO UPDATE SET value = value + 1 RETURNING value"""
_STAMP = "INSERT OR REPLACE INTO system_state (key, value) VALUES (?, ?)"
_STAMPS = f"""SELECT data_version, key, CAST(value AS INTEGER) FROM pragma_data_version
    LEFT JOIN system_state ON key GLOB '{CHANGED_KEY}*'"""


def next_commit_number(connection: sqlite3.Connection, topics: Iterable[Topic]) -> int:
    """Counts the transaction that is open, and stamps the topics that it changed with that number."""
    number = int(connection.execute(_INCREMENT).fetchall()[0][0])
    connection.executemany(_STAMP, [(CHANGED_KEY + topic, number) for topic in topics])
    return number


class ChangeReader:
    """Tells from the stamps what the commits of any process have changed."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._seen: tuple[int, dict[str, object]] = (-1, {})

    def take(self) -> set[Topic]:
        rows = self._connection.execute(_STAMPS).fetchall()
        version, stamps = rows[0][0], {key.removeprefix(CHANGED_KEY): value for _, key, value in rows if key}
        (last_version, last), self._seen = self._seen, (version, stamps)
        if version == last_version:
            return set()
        # With no new stamp, another program has written.
        changed = (topic for topic in {*stamps, *last} if stamps.get(topic) != last.get(topic))
        return Topic.parse(changed) or {Topic.EVERYTHING}


class CommitFile:
    """Written after each commit and never flushed: a crash can leave it behind the database, never ahead."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> int | None:
        """None if it is missing or damaged."""
        with suppress(OSError, ValueError):
            content = self.path.read_bytes()
            if content == _encode(number := int(content.partition(b" ")[0])):
                return number
        return None

    def is_damaged(self) -> bool:
        return self.path.exists() and self.read() is None

    def write(self, number: int) -> None:
        # In place, since another process may be reading it.
        with suppress(OSError), open(self.path, "r+b", buffering=0, opener=_creating) as file:
            file.write(_encode(number))
            file.truncate()


def _creating(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o600)


def _encode(number: int) -> bytes:
    digits = b"%020d" % number
    return b"%s %08x" % (digits, zlib.crc32(digits))
