"""A team's list. Row-level security keeps an index of the texts from use, so a search reads them, packed."""

from typing import Any

from sqlalchemy import ColumnElement, Select, column, func, or_, select

from clipferry.domain.queue.listing import Listing
from clipferry.domain.text.collation import folded, packed
from clipferry.store.repositories.listing import TOP, TaskList, in_order, matching
from clipferry.store.repositories.search import TRIGRAM, LastSearch
from clipferry.store.tables.listing import task_list

_c = task_list.c


class TeamTaskList(TaskList):
    def count(self, listing: Listing, last: LastSearch) -> int:
        query = select(func.count()).where(*_filters(listing), *_containing(listing.text))
        return self._connection.scalar(query) or 0

    def _first_hits(self, listing: Listing, wanted: int) -> list[int]:
        if not folded(listing.text) or wanted > TOP:
            return []
        (is_hit,) = _containing(listing.text)
        query = select(_c.serial, is_hit).where(*_filters(listing))
        top = self._connection.execute(in_order(query, listing).limit(TOP))
        return [serial for serial, hit in top if hit]

    def _ordered(self, name: str, listing: Listing, last: LastSearch) -> Select[Any]:
        query = select(_c[name]).where(*_filters(listing), *_containing(listing.text))
        # Along an index, a search would read the texts at random. It is quicker to sort what it has found.
        return in_order(query, listing, by_index=not folded(listing.text))


def _filters(listing: Listing) -> list[ColumnElement[bool]]:
    return matching(listing, _c.stage, column("needs_person"))


def _containing(text: str) -> list[ColumnElement[bool]]:
    """With the same answers as SQLite's index."""
    if not (wanted := folded(text)):
        return []
    names = ("names",) if len(wanted) < TRIGRAM else ("names", "description")
    return [or_(*(func.pg_catalog.position(column(name), packed(wanted)) > 0 for name in names))]
