from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, insert, update

AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)
"""The `not_before` of work that need not wait."""

_MOST_PARAMETERS = 500
T = TypeVar("T")


def in_chunks(items: Iterable[T]) -> Iterator[list[T]]:
    """Keeps an `IN (…)` within every database's limit."""
    rest = iter(items)
    while chunk := list(islice(rest, _MOST_PARAMETERS)):
        yield chunk


class Repository:
    """The statements about one subject, inside one transaction."""

    def __init__(self, connection: Connection, now: datetime) -> None:
        self._connection = connection
        self._now = now

    def _put(self, table: Table, **row: Any) -> None:
        """Inserts a row, or replaces the one with the same key."""
        same_key = (column == row[column.name] for column in table.primary_key)
        if not self._connection.execute(update(table).where(*same_key).values(row)).rowcount:
            self._connection.execute(insert(table).values(row))
