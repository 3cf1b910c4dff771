"""SQL for orders, views, and the clips that orders may be credited to."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cache, partial
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Float, Select, Text, case, cast, delete, func, insert, select

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import Status
from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.text.template_library import Library
from clipferry.features.earnings.attribution import LinkedClip, PromotedProduct
from clipferry.features.earnings.orders import (
    KEEP_VIEWS,
    SAMPLE_PREFIX,
    Commission,
    Item,
    Order,
    OrderStatus,
    Sale,
    StoredOrders,
    Views,
)
from clipferry.features.earnings.tables import order_items, video_views
from clipferry.store.columns import ValidJson, decode_json
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.tables.queue import clip_numbers, tasks, upload_history

_item, _task, _history, _views = order_items.c, tasks.c, upload_history.c, video_views.c
_DECIMALS = 5
"""As many as Shopee writes."""
# Whole numbers add up exactly, even as floats, and SQLite has no decimals.
_UNITS = func.round(cast(_item.commission, Float) * 10**_DECIMALS, type_=Float)
_EARNING = (OrderStatus.COMPLETED, OrderStatus.PENDING)
_recipe = ValidJson(_task.recipe)
_QUEUED = (
    select(
        *_task["id", "title", "fingerprint", "channel_id", "video_id", "visibility", "due_at"],
        _history.uploaded_at,
        *_task["product_key", "product_name"],
        *(_recipe["values", name].as_string() for name in ("product_code", "shopee_link", "other_links")),
        *(_recipe[name].as_string() for name in ("template", "title", "description")),
    )
    .outerjoin(upload_history, _history.task_id == _task.id)
    .where(_task.status != Status.CANCELLED)
    .order_by(_history.uploaded_at.nulls_last(), _task.serial)
)


Span = tuple[datetime, datetime]
"""The first moment, and the one after the last."""


def _earning_within(span: Span | None) -> list[ColumnElement[bool]]:
    times = [_item.ordered_at >= span[0], _item.ordered_at < span[1]] if span else []
    return [_item.status.in_(_EARNING), *times]


class Orders(Repository):
    def exist(self) -> bool:
        return self._connection.scalar(select(_item.order_id).limit(1)) is not None

    def are_samples(self) -> bool:
        """Samples are never mixed with imported orders, so any one tells."""
        return (self._connection.scalar(select(_item.order_id).limit(1)) or "").startswith(SAMPLE_PREFIX)

    def stored(self, zone: ZoneInfo) -> StoredOrders:
        undated = func.count(case((_item.ordered_at.is_(None), _item.order_id)).distinct())
        query = select(func.min(_item.ordered_at), func.max(_item.ordered_at), undated)
        *ends, without_time = self._connection.execute(query.where(*_earning_within(None))).one()
        days = DayRange(*(at.astimezone(zone).date() for at in ends)) if all(ends) else None
        return StoredOrders(self.exist(), self.are_samples(), days, without_time)

    def sales(self, span: Span | None) -> list[Sale]:
        """The items of one order come together."""
        sub_ids_of = cache(lambda stored: tuple(decode_json(stored)))
        columns = (
            _item.order_id,
            _item.ordered_at,
            _item.status,
            _item.commission,
            _item.item_id,
            _item.name,
        )
        query = select(*columns, cast(_item.sub_ids, Text)).where(*_earning_within(span))
        rows = self._connection.execute(query.order_by(_item.order_id, _item.position))
        return [
            Sale(order_id, at, status, Decimal(commission), item_id, name, sub_ids_of(sub_ids))
            for order_id, at, status, commission, item_id, name, sub_ids in rows
        ]

    def times(self) -> list[datetime]:
        """One for each order that earns."""
        query = select(func.min(_item.ordered_at)).where(*_earning_within(None)).group_by(_item.order_id)
        return list(filter(None, self._connection.scalars(query)))

    def total(self, span: Span | None) -> Commission:
        sums = (func.sum(case((_item.status == status, _UNITS))) for status in _EARNING)
        query = select(func.count(_item.order_id.distinct()), *sums).where(*_earning_within(span))
        orders, *units = self._connection.execute(query).one()
        return Commission(orders, *(Decimal(int(each or 0)).scaleb(-_DECIMALS) for each in units))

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


class LinkedClips(Repository):
    def all(self, library: Library) -> list[LinkedClip]:
        """Uploaded clips first, the earliest first. An upload counts even when its task is gone."""
        views = VideoViews(self._connection, self._now).current()
        product_key = select(clip_numbers.c.product_key).filter_by(fingerprint=_history.fingerprint).limit(1)
        upload = (
            _history.task_id,
            _history.title,
            _history.fingerprint,
            _history.channel_id,
            _history.uploaded_at,
            _history.video_id,
        )
        gone = select(*upload, product_key.scalar_subquery()).where(_history.task_id.not_in(select(_task.id)))
        clips = []
        for task_id, title, fingerprint, channel_id, uploaded_at, video_id, key in self._connection.execute(
            gone
        ):
            product = PromotedProduct(key or title, key or title)
            facts = (task_id, title, fingerprint, channel_id, product, uploaded_at)
            clips.append(LinkedClip(*facts, views=views.get(video_id)))
        return clips + list(self._queued(library, views))

    def _queued(self, library: Library, views: Mapping[str, Views]) -> Iterator[LinkedClip]:
        """The clips of one product share what is read from their recipes."""
        promoted, template_of = cache(_promoted), cache(partial(_template_of, library))
        for row in self._connection.execute(_QUEUED):
            task_id, title, fingerprint, channel_id, video_id, visibility, due_at, uploaded_at, *texts = row
            at_once = uploaded_at if visibility == Visibility.PUBLIC else None
            yield LinkedClip(
                task_id=task_id,
                title=title,
                fingerprint=fingerprint,
                channel_id=channel_id,
                product=promoted(*texts[:5]),
                template=template_of(*texts[5:]),
                published_at=at_once if due_at == NEVER else due_at,
                uploaded_at=uploaded_at,
                views=views.get(video_id),
            )


def _promoted(
    key: str, name: str, code: str | None, link: str | None, other_links: str | None
) -> PromotedProduct:
    words = f"{link or ''} {other_links or ''}".split()
    return PromotedProduct(key, name, code or "", tuple(word for word in words if word.startswith("http")))


def _template_of(library: Library, name: str | None, title: str, description: str) -> str | None:
    if name:
        return found.label if (found := library.find(name)) else name
    # Older tasks kept only the text. Titles tell apart the templates that share a description.
    fitting = [each for each in library.all() if each.description and description.endswith(each.description)]
    if len(fitting) > 1:
        fitting = [each for each in fitting if title.startswith(each.titles)]
    return fitting[0].label if len(fitting) == 1 else None


class VideoViews(Repository):
    def video_ids(self, channel_id: str) -> list[str]:
        query = select(_history.video_id).filter_by(channel_id=channel_id)
        return list(self._connection.scalars(query.where(_history.video_id.is_not(None)).distinct()))

    def current(self) -> dict[str, Views]:
        """By video id."""
        rows = self._connection.execute(select(video_views).where(_views.fetched_at > self._now - KEEP_VIEWS))
        return {row.video_id: Views(row.views, row.likes, row.fetched_at) for row in rows}

    def replace(self, channel_id: str, counts: Mapping[str, tuple[int | None, int | None]]) -> None:
        self._connection.execute(delete(video_views).filter_by(channel_id=channel_id))
        common = {"channel_id": channel_id, "fetched_at": self._now}
        rows = ({"video_id": key, "views": views, "likes": likes} for key, (views, likes) in counts.items())
        self._insert(video_views, (common | row for row in rows))

    def has_expired(self) -> bool:
        query = select(_views.video_id).where(_views.fetched_at <= self._now - KEEP_VIEWS)
        return self._connection.scalar(query.limit(1)) is not None

    def forget_expired(self) -> None:
        self._connection.execute(delete(video_views).where(_views.fetched_at <= self._now - KEEP_VIEWS))
