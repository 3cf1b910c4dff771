"""Each product's number on the page of links. Clips point to it, so it never changes."""

from collections.abc import Collection, Mapping

from sqlalchemy import func, select, text

from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import link_numbers
from clipferry.store.write_locks import Turn, take_turn

_c = link_numbers.c
_OF_TEAM = text("SELECT * FROM team_link_numbers(CAST(:wanted AS text[]))")


class LinkNumbers(Repository):
    def all(self, wanted: Collection[str] = ()) -> dict[str, int]:
        """By product key. In a team, another client's product has a stand-in for its key, unless `wanted`."""
        own = select(_c.product_key, _c.number)
        query = _OF_TEAM.bindparams(wanted=list(wanted)) if self._machine else own
        return dict(self._connection.execute(query).all())

    def assign(self, product_key: str) -> int:
        """The product's number: the next one, if it has none yet."""
        take_turn(self._connection, Turn.NEW_CLIPS)
        number: int | None = self._connection.scalar(select(_c.number).filter_by(product_key=product_key))
        if number is None and self._machine:
            number = self.all([product_key]).get(product_key)
        if number is None:
            last = func.last_link_number() if self._machine else func.max(_c.number)
            number = (self._connection.scalar(select(last)) or 0) + 1
            self.give({product_key: number})
        return number

    def give(self, numbers: Mapping[str, int]) -> None:
        self._insert(link_numbers, ({"product_key": key, "number": each} for key, each in numbers.items()))
