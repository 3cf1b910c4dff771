"""Numbers the database's commits, and repeats the number in a file, so that a rollback shows."""

import os
import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path

from clipferry.store.repositories.state import COMMITS_KEY

_INCREMENT = f"""INSERT INTO system_state (key, value) VALUES ('{COMMITS_KEY}', 1)
    ON CONFLICT (key) DO UPDATE SET value = value + 1 RETURNING value"""


def next_commit_number(connection: sqlite3.Connection) -> int:
    """Counts the transaction that is open."""
    return int(connection.execute(_INCREMENT).fetchall()[0][0])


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
