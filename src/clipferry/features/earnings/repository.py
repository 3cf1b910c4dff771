"""SQL for orders, views, and the clips that orders may be credited to."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cache, partial
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import (
    ColumnElement,
    Float,
    Select,
    Text,
    case,
    cast,
    delete,
    func,
    insert,
    literal,
    select,
    union_all,
)

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import Status
from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.text.sub_ids import clip_tag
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
from clipferry.gui_yield import yielding
from clipferry.store.columns import UtcTime, ValidJson, decode_json
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.tables.queue import clip_numbers, tasks, upload_history

_item, _task, _history, _views = order_items.c, tasks.c, upload_history.c, video_views.c
_DECIMALS = 5
"""As many as Shopee writes."""
# Whole numbers add up exactly, even as floats, and SQLite has no decimals.
_UNITS = func.round(cast(_item.commission, Float) * 10**_DECIMALS, type_=Float)
_EARNING = (OrderStatus.COMPLETED, OrderStatus.PENDING)
_EARNS = _item.status.in_(_EARNING)
_SUMS = select(
    func.count(_item.order_id.distinct()),
    *(func.sum(case((_item.status == each, _UNITS))) for each in _EARNING),
).where(_EARNS)
_PUBLISH_AT = func.nullif(_task.due_at, literal(NEVER, UtcTime), type_=UtcTime)
_recipe = ValidJson(_task.recipe)

Span = tuple[datetime, datetime]
"""The first moment, and the one after the last."""


def _within(span: Span | None) -> list[ColumnElement[bool]]:
    return [_item.ordered_at >= span[0], _item.ordered_at < span[1]] if span else []


class Orders(Repository):
    def exist(self) -> bool:
        return self._connection.scalar(select(_item.order_id).limit(1)) is not None

    def are_samples(self) -> bool:
        """Samples are never mixed with imported orders, so any one tells."""
        return (self._connection.scalar(select(_item.order_id).limit(1)) or "").startswith(SAMPLE_PREFIX)

    def stored(self, zone: ZoneInfo) -> StoredOrders:
        dated = select(_item.ordered_at, _item.as_of).where(_EARNS, _item.ordered_at.is_not(None)).limit(1)
        first, last = (
            self._connection.execute(dated.order_by(order)).first()
            for order in (_item.ordered_at, _item.ordered_at.desc())
        )
        stored = StoredOrders(self.exist(), self.are_samples(), undated=self.undated_total().orders)
        if not (first and last):
            return stored
        *ends, known_until = (at.astimezone(zone).date() for at in (first[0], last[0], max(last)))
        return stored._replace(days=DayRange(*ends), known_until=known_until)

    def sales(self, span: Span | None) -> list[Sale]:
        sub_ids_of = cache(lambda stored: tuple(decode_json(stored)))
        columns = _item["order_id", "ordered_at", "status", "commission", "item_id", "name"]
        query = select(*columns, cast(_item.sub_ids, Text)).where(_EARNS, *_within(span))
        rows: Sequence[Any] = self._connection.execute(
            query.order_by(_item.ordered_at, _item.order_id, _item.position)
        ).all()
        return [
            Sale(order_id, at, status, Decimal(commission), item_id, name, sub_ids_of(sub_ids))
            for order_id, at, status, commission, item_id, name, sub_ids in yielding(rows)
        ]

    def times(self) -> list[datetime]:
        """One for each order that earns."""
        query = select(_item.ordered_at, _item.order_id).where(_EARNS).distinct()
        return list(filter(None, self._connection.scalars(query)))

    def total(self, span: Span | None) -> Commission:
        return self._sums(*_within(span))

    def undated_total(self) -> Commission:
        return self._sums(_item.ordered_at.is_(None))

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

    def _sums(self, *conditions: ColumnElement[bool]) -> Commission:
        orders, *units = self._connection.execute(_SUMS.where(*conditions)).one()
        return Commission(orders, *(Decimal(int(each or 0)).scaleb(-_DECIMALS) for each in units))

    def _read(self, query: Select[Any]) -> Iterator[Order]:
        found = self._connection.execute(query.order_by(_item.order_id, _item.position))
        for order_id, group in groupby(found, lambda row: row.order_id):
            rows = list(group)
            items = (Item(r.status, Decimal(r.commission), r.item_id, r.name, tuple(r.sub_ids)) for r in rows)
            yield Order(order_id, tuple(items), rows[0].ordered_at, rows[0].as_of, rows[0].is_dated)


class LinkedClips(Repository):
    """A recipe is long and slow to read, so only those that are needed are."""

    def products(self) -> list[PromotedProduct]:
        """As the first and the latest clip of each described it, the latest last."""
        keys, other = select(_task.product_key).distinct().subquery(), tasks.alias().c
        its = select(other.serial).where(
            other.product_key == keys.c.product_key, other.status != Status.CANCELLED
        )
        ends = (
            select(its.order_by(order).limit(1).scalar_subquery()).select_from(keys)
            for order in (other.serial, other.serial.desc())
        )
        values = (
            _recipe["values", name].as_string() for name in ("product_code", "shopee_link", "other_links")
        )
        query = select(_task.product_key, _task.product_name, *values).where(
            _task.serial.in_(union_all(*ends))
        )
        newest_first = dict.fromkeys(self._connection.execute(query.order_by(_task.serial.desc())).all())
        return [_promoted(*row) for row in reversed(newest_first)]

    def uploaded(self, products: Mapping[str, PromotedProduct]) -> list[LinkedClip]:
        """The earliest first. An upload counts even when its task is gone."""
        query = (
            select(
                _history.task_id,
                func.coalesce(_task.title, _history.title),
                *_history["fingerprint", "channel_id", "uploaded_at", "video_id"],
                _task.product_key,
                _task.visibility == Visibility.PUBLIC,
                _PUBLISH_AT,
            )
            .outerjoin_from(upload_history, tasks, _task.id == _history.task_id)
            .where(_task.status.is_distinct_from(Status.CANCELLED))
            .order_by(_history.uploaded_at, _task.serial)
        )
        views, clips = VideoViews(self._connection, self._now).current(), []
        rows: Sequence[Any] = self._connection.execute(query).all()
        numbered = select(*clip_numbers.c["fingerprint", "product_key"])
        without_task = (row.fingerprint for row in rows if row.product_key is None)
        keys: dict[str, str] = dict(self._among(numbered, clip_numbers.c.fingerprint, without_task))
        for task_id, title, fingerprint, channel_id, at, video_id, key, is_public, due_at in yielding(rows):
            product = _product(key or keys.get(fingerprint, title), products)
            facts = task_id, title, fingerprint, channel_id, product, at
            published_at = due_at or (at if is_public else None)
            clips.append(LinkedClip(*facts, published_at, views.get(video_id)))
        return clips

    def unsent(self, tags: Collection[str], products: Mapping[str, PromotedProduct]) -> list[LinkedClip]:
        """Those with these tags that are not known to be uploaded. Another computer may have sent them."""
        every = self._connection.scalars(select(_task.fingerprint)) if tags else ()
        tagged = {fingerprint for fingerprint in every if clip_tag(fingerprint) in tags}
        sent = select(_history.id).filter_by(fingerprint=_task.fingerprint, task_id=_task.id).exists()
        query = select(*_task["id", "title", "fingerprint", "channel_id", "product_key"], _PUBLISH_AT)
        query = query.where(_task.status != Status.CANCELLED, ~sent).order_by(_task.serial)
        rows = self._among(query, _task.fingerprint, tagged)
        return [
            LinkedClip(task_id, title, fingerprint, channel_id, _product(key, products), None, due_at)
            for task_id, title, fingerprint, channel_id, key, due_at in rows
        ]

    def templates(self, task_ids: Collection[str], library: Library) -> dict[str, str | None]:
        """The label of each task's template."""
        texts = (_recipe[name].as_string() for name in ("template", "title", "description"))
        template_of = cache(partial(_template_of, library))
        rows = self._among(select(_task.id, *texts), _task.id, task_ids)
        return {task_id: template_of(*recipe) for task_id, *recipe in rows}


def _product(key: str, known: Mapping[str, PromotedProduct]) -> PromotedProduct:
    return known.get(key) or PromotedProduct(key, key)


def _promoted(
    key: str, name: str, code: str | None, link: str | None, other_links: str | None
) -> PromotedProduct:
    words = f"{link or ''} {other_links or ''}".split()
    return PromotedProduct(key, name, code or "", tuple(word for word in words if word.startswith("http")))


def _template_of(
    library: Library, name: str | None, title: str | None, description: str | None
) -> str | None:
    if name:
        return found.label if (found := library.find(name)) else name
    if title is None or description is None:
        return None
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
