"""Credits each order to a clip or a product, and adds up the commission."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.text import links
from clipferry.features.earnings.orders import Item, Order, OrderStatus, Views

ORDERS_FOR_OWN_HOURS = 50
_BEST_HOURS = 3


class PromotedProduct(NamedTuple):
    """One of the seller's products."""

    key: str
    name: str
    code: str = ""
    links: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class LinkedClip:
    """A clip that carries links."""

    task_id: str
    title: str
    fingerprint: str
    product: PromotedProduct
    template: str | None = None
    published_at: datetime | None = None
    is_uploaded: bool = True
    views: Views | None = None


@dataclass(slots=True)
class CommissionTotals:
    order_ids: set[str] = field(default_factory=set)
    confirmed: Decimal = Decimal(0)
    pending: Decimal = Decimal(0)

    @property
    def orders(self) -> int:
        return len(self.order_ids)

    @property
    def commission(self) -> Decimal:
        return self.confirmed + self.pending

    def add(self, order_id: str, item: Item) -> None:
        self.order_ids.add(order_id)
        if item.status is OrderStatus.COMPLETED:
            self.confirmed += item.commission
        else:
            self.pending += item.commission


def baht(amount: Decimal) -> Decimal:
    """Rounded once, for showing."""
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


class Earnings:
    """A sub-id names a clip, or a product by its code. Failing that, the item bought may be a product."""

    def __init__(
        self,
        orders: Sequence[Order],
        clips: Sequence[LinkedClip],
        products: Iterable[PromotedProduct],
        zone: ZoneInfo,
    ) -> None:
        """Of the `clips` that share a video file, and so a sub-id, the first gets the credit."""
        self.zone = zone
        self.has_orders = bool(orders)
        self.total = CommissionTotals()
        self.untraced = CommissionTotals()
        self.without_clip = CommissionTotals()
        """Traced to a product, but to none of its clips."""
        self.by_clip = defaultdict(
            CommissionTotals, {clip: CommissionTotals() for clip in clips if clip.is_uploaded}
        )
        self.by_product: dict[PromotedProduct, CommissionTotals] = defaultdict(CommissionTotals)
        self.by_template: dict[str | None, CommissionTotals] = defaultdict(CommissionTotals)
        self.by_publish_hour: dict[int | None, CommissionTotals] = defaultdict(CommissionTotals)
        self.untraced_by_item: dict[tuple[str, tuple[str, ...]], CommissionTotals] = defaultdict(
            CommissionTotals
        )
        """By the item's name and sub-ids."""
        times = [order.ordered_at for order in orders if order.ordered_at and order.earns]
        self.order_hours = Counter(at.astimezone(zone).hour for at in times)
        self.span = (min(times), max(times)) if times else None

        # Each product once, in the place of its last mention. With no orders there is nothing to look up.
        clips = clips if orders else ()
        every_product = [*reversed(dict.fromkeys(clip.product for clip in reversed(clips))), *products]
        self._latest = {product.key: product for product in every_product}
        self._clips = {links.sub_id(clip.fingerprint): clip for clip in reversed(clips)}
        self._codes = {_as_sub_id(product.code): product for product in every_product if product.code}
        self._items = {item_id: product for product in every_product for item_id in _item_ids(product)}
        for order in orders:
            for item in order.items:
                if item.status.earns:
                    for takings in (self.total, *self._credited(item)):
                        takings.add(order.id, item)

    @property
    def best_hours(self) -> list[int]:
        """When most orders come. None until there are enough orders to tell."""
        if self.order_hours.total() < ORDERS_FOR_OWN_HOURS:
            return []
        ranked = sorted(self.order_hours, key=lambda hour: (-self.order_hours[hour], hour))
        return sorted(ranked[:_BEST_HOURS])

    @property
    def best_schedule(self) -> Schedule | None:
        times = tuple(map(time, self.best_hours))
        return Schedule(slots=dict.fromkeys(range(7), times), timezone=self.zone.key) if times else None

    def _credited(self, item: Item) -> tuple[CommissionTotals, ...]:
        sub_ids = [each.casefold() for each in item.sub_ids]
        if clip := next(filter(None, map(self._clips.get, sub_ids)), None):
            hour = clip.published_at.astimezone(self.zone).hour if clip.published_at else None
            of_product = self.by_product[self._latest[clip.product.key]]
            return self.by_clip[clip], of_product, self.by_template[clip.template], self.by_publish_hour[hour]
        by_code = next(filter(None, map(self._codes.get, sub_ids)), None)
        if product := by_code or self._items.get(item.item_id):
            return self.by_product[self._latest[product.key]], self.without_clip
        return self.untraced, self.untraced_by_item[item.name, item.sub_ids]


def _as_sub_id(code: str) -> str:
    """Shopee takes only letters and digits there, so FAN-001 is typed as FAN001."""
    return re.sub(r"[\W_]", "", code).casefold()


def _item_ids(product: PromotedProduct) -> list[str]:
    linked = [ids[1] for ids in map(links.product_ids, product.links) if ids]
    return [*linked, product.code] if product.code.isdecimal() else linked
