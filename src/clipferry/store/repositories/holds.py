"""Waits that concern many clips at once. `domain.gate` names their scopes."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, select, update

from clipferry.domain.queue.gate import Wait
from clipferry.store.repositories.base import AT_ONCE, Repository
from clipferry.store.tables.queue import holds

_ALL = select(holds)
_LIFT_RUN_OUT = delete(holds).where(holds.c.scope.in_(bindparam("scopes")), holds.c.until <= bindparam("now"))


class Holds(Repository):
    def all(self) -> dict[str, Wait]:
        return {row.scope: Wait(row.problem, row.until) for row in self._connection.execute(_ALL)}

    def put(self, scope: str, wait: Wait) -> None:
        self._put(holds, scope=scope, problem=wait.problem, until=wait.until)

    def lift(self, *scopes: str) -> None:
        self._connection.execute(delete(holds).where(holds.c.scope.in_(scopes)))

    def clear_expired(self, scopes: Iterable[str]) -> None:
        """After a success. A hold that another worker has only just put stays."""
        self._connection.execute(_LIFT_RUN_OUT, {"scopes": list(scopes), "now": self._now})

    def mark_for_recheck(self, scopes: Iterable[str]) -> None:
        self._connection.execute(update(holds).where(holds.c.scope.in_(scopes)).values(until=AT_ONCE))
