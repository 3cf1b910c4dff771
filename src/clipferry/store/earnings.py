"""Imported orders, the clips that they may be credited to, and those clips' views."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from sqlalchemy import Row, Select, delete, insert, select

from clipferry.domain.earnings import KEEP_VIEWS, Posted, Promoted, Views
from clipferry.domain.library import Library
from clipferry.domain.metadata import Visibility
from clipferry.domain.orders import Item, Order
from clipferry.domain.recipe import Recipe
from clipferry.domain.tasks import Status
from clipferry.store.repository import Repository, in_chunks
from clipferry.store.tables.earnings import order_items, video_views
from clipferry.store.tables.queue import clip_numbers, tasks, upload_history

_item, _views, _task, _history = order_items.c, video_views.c, tasks.c, upload_history.c


class Orders(Repository):
    def all(self) -> list[Order]:
        return list(self._read(select(order_items)))

    def among(self, ids: Collection[str]) -> dict[str, Order]:
        queries = (select(order_items).where(_item.order_id.in_(chunk)) for chunk in in_chunks(ids))
        return {order.id: order for query in queries for order in self._read(query)}

    def replace(self, orders: Sequence[Order]) -> None:
        for chunk in in_chunks(orders):
            self._connection.execute(delete(order_items).where(_item.order_id.in_([o.id for o in chunk])))
            rows = [
                vars(item)
                | {"order_id": order.id, "position": position, "commission": str(item.commission)}
                | {"ordered_at": order.ordered_at, "as_of": order.as_of, "is_dated": order.is_dated}
                for order in chunk
                for position, item in enumerate(order.items)
            ]
            self._connection.execute(insert(order_items), rows)

    def forget_all(self) -> None:
        self._connection.execute(delete(order_items))

    def _read(self, query: Select[Any]) -> Iterator[Order]:
        found = self._connection.execute(query.order_by(_item.order_id, _item.position))
        for order_id, group in groupby(found, lambda row: row.order_id):
            rows = list(group)
            items = (Item(r.status, Decimal(r.commission), r.item_id, r.name, tuple(r.sub_ids)) for r in rows)
            yield Order(order_id, tuple(items), rows[0].ordered_at, rows[0].as_of, rows[0].is_dated)


class VideoViews(Repository):
    def video_ids(self, channel_id: str) -> list[str]:
        query = (
            select(_history.video_id).filter_by(channel_id=channel_id).where(_history.video_id.is_not(None))
        )
        return list(self._connection.scalars(query.distinct()))

    def current(self) -> dict[str, Views]:
        """By video id."""
        rows = self._connection.execute(select(video_views).where(_views.fetched_at > self._now - KEEP_VIEWS))
        return {row.video_id: Views(row.views, row.likes, row.fetched_at) for row in rows}

    def replace(self, channel_id: str, counts: Mapping[str, tuple[int | None, int | None]]) -> None:
        self._connection.execute(delete(video_views).filter_by(channel_id=channel_id))
        if rows := [
            {"video_id": key, "views": views, "likes": likes} for key, (views, likes) in counts.items()
        ]:
            self._connection.execute(
                insert(video_views).values(channel_id=channel_id, fetched_at=self._now), rows
            )

    def has_expired(self) -> bool:
        query = select(_views.video_id).where(_views.fetched_at <= self._now - KEEP_VIEWS)
        return self._connection.scalar(query.limit(1)) is not None

    def forget_expired(self) -> None:
        self._connection.execute(delete(video_views).where(_views.fetched_at <= self._now - KEEP_VIEWS))


class PostedClips(Repository):
    def all(self, library: Library) -> list[Posted]:
        """Uploaded clips first, the earliest first. An upload counts even when its task is gone."""
        views = VideoViews(self._connection, self._now).current()
        columns = ("id", "title", "fingerprint", "product_key", "product_name", "video_id", "visibility")
        queued = (
            select(*_task[(*columns, "metadata", "recipe")], _history.uploaded_at)
            .outerjoin(upload_history, _history.task_id == _task.id)
            .where(_task.status != Status.CANCELLED)
            .order_by(_history.uploaded_at.nulls_last(), _task.serial)
        )
        product_key = select(clip_numbers.c.product_key).filter_by(fingerprint=_history.fingerprint).limit(1)
        gone = select(
            _history.task_id,
            _history.title,
            _history.fingerprint,
            _history.video_id,
            product_key.scalar_subquery(),
        ).where(_history.task_id.not_in(select(_task.id)))
        return [
            Posted(
                task_id, title, fingerprint, Promoted(key or title, key or title), views=views.get(video_id)
            )
            for task_id, title, fingerprint, video_id, key in self._connection.execute(gone)
        ] + [_posted(row, library, views.get(row.video_id)) for row in self._connection.execute(queued)]


def _posted(row: Row[*tuple[Any, ...]], library: Library, views: Views | None) -> Posted:
    values = row.recipe.values
    words = f"{values.get('shopee_link', '')} {values.get('other_links', '')}".split()
    links = tuple(word for word in words if word.startswith("http"))
    at_once = row.uploaded_at if row.visibility == Visibility.PUBLIC else None
    return Posted(
        task_id=row.id,
        title=row.title,
        fingerprint=row.fingerprint,
        product=Promoted(row.product_key, row.product_name, values.get("product_code", ""), links),
        template=_template_of(row.recipe, library),
        published_at=row.metadata.publish_at or at_once,
        is_uploaded=row.uploaded_at is not None,
        views=views,
    )


def _template_of(recipe: Recipe, library: Library) -> str | None:
    if recipe.template:
        return found.label if (found := library.find(recipe.template)) else recipe.template
    # Older tasks kept only the text. Titles tell apart the templates that share a description.
    fitting = [
        each for each in library.all() if each.description and recipe.description.endswith(each.description)
    ]
    if len(fitting) > 1:
        fitting = [each for each in fitting if recipe.title.startswith(each.titles)]
    return fitting[0].label if len(fitting) == 1 else None
