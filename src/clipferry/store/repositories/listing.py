"""Filters, sorts and searches the tasks without reading them."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, delete, exists, func, insert, or_, select, text

from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.listing import Listing, Sort
from clipferry.domain.queue.tasks import FINISHED, NEEDS_PERSON, Status, StepStatus
from clipferry.domain.text.collation import folded, packed, sort_key
from clipferry.store.columns import ValidJson
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.repositories.search import LastSearch, SearchIndex
from clipferry.store.tables.listing import task_list
from clipferry.store.tables.queue import jobs, tasks

_Query = TypeVar("_Query", bound="Select[*tuple[Any, ...]]")
_c, _task = task_list.c, tasks.c
_STAGES = {
    Status.AWAITING_APPROVAL: -1,
    Status.NEEDS_REVIEW: 0,
    Status.FAILED: 1,
    Status.ACTIVE: 2,
    Status.PENDING: 3,
    Status.PAUSED: 4,
    Status.COMPLETED: 5,
    Status.CANCELLED: 6,
}
"""The order of a list by status. The migrations' triggers number them alike."""
_DELETED = 7
_ORDERS = {
    Sort.ADDED: (),
    Sort.TITLE: (_c.title_order,),
    Sort.PRODUCT: (_c.product_order,),
    Sort.STATUS: (_c.stage,),
    Sort.PUBLISH_TIME: (_c.due_at,),
    Sort.SIZE: (_c.size,),
}
TOP = 400
"""So many clips are looked at for a search's first hits."""
_LONGEST_KEY = 1000
"""In bytes, for PostgreSQL, whose indexes take no long one."""
_COPIED = ("serial", "id", "batch_id", "due_at", "size")
_SOURCE = select(
    *_task[(*_COPIED, "status", "is_deleted", "touched_at", "title", "product_name", "relative_path")],
    ValidJson(_task.metadata)["description"].as_string().label("description"),
    # The `+ ''` keeps SQLite on the index of a task's own jobs.
    exists()
    .where(jobs.c.task_id == _task.id, jobs.c.status + "" == StepStatus.FAILED.value)
    .label("has_failed_step"),
)
_STUCK = [_STAGES[status] for status in NEEDS_PERSON]
_WITH_FAILED_STEP = select(_task.serial).join(jobs).where(jobs.c.status == StepStatus.FAILED)
_TROUBLED = select(func.count()).where(
    _c.stage + 0 < _DELETED, _c.stage.in_(_STUCK) | _c.serial.in_(_WITH_FAILED_STEP)
)
"""The side bar asks this at every change, so it reads two indexes in place of the list."""
_STAGE = _c.stage + 0
"""The `+ 0` keeps SQLite on the index that is in the right order already."""
_IS_TROUBLED = or_(_STAGE.in_(_STUCK), _c.has_failed_step)
_PUT_TEXTS = text(
    """UPDATE task_list SET (names, description, title_order, product_order) =
        (new.names, new.description, new.title, new.product)
    FROM unnest(
        CAST(:serials AS bigint[]), CAST(:names AS bytea[]), CAST(:descriptions AS bytea[]),
        CAST(:titles AS bytea[]), CAST(:products AS bytea[])
    ) AS new (serial, names, description, title, product)
    WHERE task_list.serial = new.serial"""
)


class TaskList(Repository):
    def put(self, task_ids: Iterable[str]) -> None:
        """Lists these as they are now. Needed for a new task, and for one whose text has changed."""
        for chunk in in_chunks(task_ids):
            # The clips of one product share most of their lines.
            fold, product_order = cache(folded), cache(sort_key)
            rows: list[dict[str, Any]] = []
            descriptions = {}
            for task in self._connection.execute(_SOURCE.where(_task.id.in_(chunk))):
                names = "\n".join(map(fold, (task.title, task.product_name, task.relative_path)))
                # In a damaged record it is missing, or holds bytes that cannot be stored again.
                description = (task.description or "").encode(errors="replace").decode()
                lines = filter(None, map(fold, description.splitlines()))
                descriptions[task.serial] = " ".join(lines)
                rows.append(
                    {name: getattr(task, name) for name in (*_COPIED, "has_failed_step")}
                    | {
                        "stage": _DELETED if task.is_deleted else _STAGES[task.status],
                        "done_at": task.touched_at if task.status in FINISHED else None,
                        "title_order": sort_key(task.title),
                        "product_order": product_order(task.product_name),
                        "names": names,
                    }
                )
            if self._machine:
                self._put_texts(rows, descriptions)
            else:
                words = {row["serial"]: f"{row['names']}\n{descriptions[row['serial']]}" for row in rows}
                self._connection.execute(delete(task_list).where(_c.serial.in_(words)))
                self._connection.execute(insert(task_list), rows)
                SearchIndex(self._connection, self._now).put(words)

    def count(self, listing: Listing, last: LastSearch) -> int:
        if folded(listing.text) and len(matching(listing)) == 1:
            # With no filter but the text, it is quicker to count those that are left out.
            found = SearchIndex(self._connection, self._now).find(listing.text, last)
            if not self._connection.scalar(select(exists().where(_c.stage == _DELETED))):
                return found.clips
            deleted = select(func.count()).where(_c.stage == _DELETED, found.condition)
            return found.clips - (self._connection.scalar(deleted) or 0)
        if listing == Listing(needs_person=True):
            return self._connection.scalar(_TROUBLED) or 0
        query = self._select(func.count(), listing, last).select_from(task_list)
        return self._connection.scalar(query) or 0

    def serials(self, listing: Listing, last: LastSearch, offset: int, limit: int | None) -> list[int]:
        if limit and len(first := self._first_hits(listing, offset + limit)) >= offset + limit:
            return first[offset : offset + limit]
        query = self._ordered("serial", listing, last)
        return list(self._connection.scalars(query.offset(offset).limit(limit)).all())

    def _first_hits(self, listing: Listing, wanted: int) -> list[int]:
        """A common text fills the first pages from the top of the list, long before all hits are known."""
        if not folded(listing.text) or wanted > TOP:
            return []
        top = in_order(select(_c.serial).where(*matching(listing)), listing).limit(TOP)
        return SearchIndex(self._connection, self._now).among(
            self._connection.scalars(top).all(), listing.text
        )

    def ids(self, listing: Listing, last: LastSearch, offset: int, limit: int | None) -> list[str]:
        query = self._ordered("id", listing, last)
        return list(self._connection.scalars(query.offset(offset).limit(limit)).all())

    def _put_texts(self, rows: list[dict[str, Any]], descriptions: dict[int, str]) -> None:
        """In a team, triggers write the rest of the list."""
        texts = {
            "serials": [row["serial"] for row in rows],
            "names": [packed(row["names"]) for row in rows],
            "descriptions": [packed(descriptions[row["serial"]]) for row in rows],
            "titles": [row["title_order"][:_LONGEST_KEY] for row in rows],
            "products": [row["product_order"][:_LONGEST_KEY] for row in rows],
        }
        self._connection.execute(_PUT_TEXTS, texts)

    def _ordered(self, name: str, listing: Listing, last: LastSearch) -> Select[Any]:
        return in_order(self._select(_c[name], listing, last), listing)

    def _select(self, column: ColumnElement[Any], listing: Listing, last: LastSearch) -> Select[Any]:
        query = select(column).where(*matching(listing))
        if not folded(listing.text):
            return query
        return query.where(SearchIndex(self._connection, self._now).find(listing.text, last).condition)


def in_order(query: _Query, listing: Listing, *, by_index: bool = True) -> _Query:
    """No index is in the order of a `coalesce`, which changes no value."""
    columns = (*_ORDERS[listing.sort], _c.serial)
    keys = (key if by_index else func.coalesce(key) for key in columns)
    return query.order_by(*(key.desc() if listing.is_descending else key for key in keys))


def matching(
    listing: Listing, stage: ColumnElement[int] = _STAGE, needs_person: ColumnElement[bool] = _IS_TROUBLED
) -> list[ColumnElement[bool]]:
    """All that the listing asks for, except its text."""
    conditions = [stage < _DELETED]
    if listing.statuses is not None:
        conditions.append(stage.in_([_STAGES[status] for status in listing.statuses]))
    if listing.needs_person:
        conditions.append(needs_person)
    if listing.batch_id is not None:
        conditions.append(_c.batch_id == listing.batch_id)
    if listing.since is not None:
        scheduled = [_c.serial.in_(_to_publish_from(listing.since))] if listing.keeps_scheduled else []
        conditions.append(or_(_c.done_at.is_(None), _c.done_at >= listing.since, *scheduled))
    return conditions


def _to_publish_from(since: datetime) -> Select[Any]:
    """A query of its own, since only one of the list's indexes holds the publish time."""
    due = task_list.alias("due").c
    return select(due.serial).where(
        due.due_at >= since, due.due_at < NEVER, due.stage + 0 == _STAGES[Status.COMPLETED]
    )
