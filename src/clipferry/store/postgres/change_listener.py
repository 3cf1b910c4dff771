"""Hears of commits on other machines. A notification names only the topics that changed."""

import threading
from collections.abc import Callable, Iterable

import psycopg

from clipferry.domain.topics import Topic
from clipferry.store.postgres.driver import TimedConnection


def announcement(topics: Iterable[Topic]) -> str:
    """SQL for the end of a transaction. Only after a write does it give a row, and tell the others."""
    names = ",".join(topics)
    return f"SELECT pg_notify('clipferry', '{names}') WHERE pg_current_xact_id_if_assigned() IS NOT NULL"


class ChangeListener:
    def __init__(self, connect: Callable[[], TimedConnection]) -> None:
        self.own_backends: set[int] = set()
        """Their commits are counted by `note`, as soon as they are made."""
        self._connect = connect
        self._listening = threading.Lock()
        self._noting = threading.Lock()
        self._link: TimedConnection | None = None
        self._heard = self._noted = 0
        self._topics: set[Topic] = set()

    def note(self, topics: Iterable[Topic]) -> None:
        with self._noting:
            self._topics.update(topics)
            self._noted += 1

    def take(self) -> set[Topic]:
        # One by one, so that a topic that a writer notes meanwhile is not lost.
        return {self._topics.pop() for _ in range(len(self._topics))}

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
        self._topics.add(Topic.EVERYTHING)
        self._heard += 1
        return self._link

    def _hear(self, link: TimedConnection) -> None:
        link.pgconn.consume_input()
        while notice := link.pgconn.notifies():
            if notice.be_pid not in self.own_backends:
                self._topics.update(Topic.parse(notice.extra.decode(errors="replace").split(",")))
                self._heard += 1

    def _hang_up(self) -> bool:
        link, self._link = self._link, None
        if link:
            link.close()
        return link is not None
