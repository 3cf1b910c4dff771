"""Hears of commits on other machines. A notification says only that something changed."""

import threading
from collections.abc import Callable

import psycopg

from clipferry.store.postgres.driver import TimedConnection

ANNOUNCE = "SELECT pg_notify('clipferry', '') WHERE pg_current_xact_id_if_assigned() IS NOT NULL"
"""For the end of a transaction. It gives a row, and tells the others, only if something was written."""


class ChangeListener:
    def __init__(self, connect: Callable[[], TimedConnection]) -> None:
        self.own_backends: set[int] = set()
        """Their commits are counted by `note`, as soon as they are made."""
        self._connect = connect
        self._listening = threading.Lock()
        self._link: TimedConnection | None = None
        self._heard = self._noted = 0

    def note(self) -> None:
        self._noted += 1

    def count(self) -> int:
        with self._listening:
            try:
                self._hear(self._link or self._listen())
            except psycopg.OperationalError:
                if not self._hang_up():
                    raise
                self._listen()
            return self._heard + self._noted

    def close(self) -> None:
        with self._listening:
            self._hang_up()

    def _listen(self) -> TimedConnection:
        self._link = self._connect()
        self._link.execute("LISTEN clipferry")
        # Anything may have happened while nobody listened.
        self._heard += 1
        return self._link

    def _hear(self, link: TimedConnection) -> None:
        link.pgconn.consume_input()
        while notice := link.pgconn.notifies():
            self._heard += notice.be_pid not in self.own_backends

    def _hang_up(self) -> bool:
        link, self._link = self._link, None
        if link:
            link.close()
        return link is not None
