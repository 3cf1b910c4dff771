from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Insert, Select, Table, Update, bindparam, insert, update

AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)
"""The `not_before` of work that need not wait."""

MACHINE = "machine"
"""The key in a connection's `info` under which a team's database names this machine."""

_MOST_PARAMETERS = 500
T = TypeVar("T")


def in_chunks(items: Iterable[T], size: int = _MOST_PARAMETERS) -> Iterator[list[T]]:
    """Keeps an `IN (…)` within every database's limit."""
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


@cache
def _putting(table: Table) -> tuple[Update, Insert]:
    same_key = (column == bindparam(f"old_{column.name}") for column in table.primary_key)
    return update(table).where(*same_key), insert(table)


class Repository:
    """The statements about one subject, inside one transaction.

    Those that run for every upload are built once, since that costs more than running them.
    """

    def __init__(self, connection: Connection, now: datetime) -> None:
        self._connection = connection
        self._now = now

    @property
    def _machine(self) -> str:
        """This data folder's id in its team. Empty for a lone seller."""
        machine: str = self._connection.info.get(MACHINE, "")
        return machine

    def _among(
        self, query: "Select[*tuple[Any, ...]]", column: ColumnElement[Any], values: Iterable[Any]
    ) -> Iterator[Any]:
        """The query's rows whose `column` has one of any number of values."""
        for chunk in in_chunks(values):
            yield from self._connection.execute(query.where(column.in_(chunk))).all()

    def _insert(self, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
        """Any number, or none."""
        _, add = _putting(table)
        for chunk in in_chunks(rows):
            self._connection.execute(add, chunk)

    def _put(self, table: Table, **row: Any) -> None:
        """Inserts a row, or replaces the one with the same key."""
        replace, add = _putting(table)
        key = {f"old_{column.name}": row[column.name] for column in table.primary_key}
        if not self._connection.execute(replace, row | key).rowcount:
            self._connection.execute(add, row)
