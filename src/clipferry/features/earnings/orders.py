"""Shopee's orders and YouTube's views, as imported."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from clipferry.domain.scheduling.day_range import DayRange

SAMPLE_PREFIX = "SAMPLE."
"""Starts the id of a practice order. No imported id has a dot."""


class OrderStatus(StrEnum):
    """In the order in which an item can pass through them. A refund cancels a completed one."""

    UNPAID = "unpaid"
    PENDING = "pending"
    COMPLETED = "completed"
    CANCELLED = "cancelled"

    @property
    def stage(self) -> int:
        return _STAGES[self]

    @property
    def earns(self) -> bool:
        return self in (OrderStatus.PENDING, OrderStatus.COMPLETED)


_STAGES = {status: stage for stage, status in enumerate(OrderStatus)}


@dataclass(frozen=True)
class Item:
    status: OrderStatus
    commission: Decimal
    item_id: str = ""
    """Blank where Excel has rounded it."""
    name: str = ""
    sub_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Order:
    id: str
    items: tuple[Item, ...]
    ordered_at: datetime | None
    as_of: datetime
    """When its report was exported, or else the latest time that the report mentions."""
    is_dated: bool = False
    """`as_of` is the time of the export."""

    @property
    def earns(self) -> bool:
        return any(item.status.earns for item in self.items)

    @property
    def outcome(self) -> list[tuple[OrderStatus, Decimal]]:
        return sorted((item.status, item.commission) for item in self.items)

    def supersedes(self, known: "Order") -> bool:
        if self.is_dated and known.is_dated and self.as_of != known.as_of:
            return self.as_of > known.as_of
        return (self._progress, self.as_of) >= (known._progress, known.as_of)

    @property
    def _progress(self) -> float:
        return fmean(item.status.stage for item in self.items)


class Sale(NamedTuple):
    """An item that earns."""

    order_id: str
    ordered_at: datetime | None
    status: OrderStatus
    commission: Decimal
    item_id: str
    name: str
    sub_ids: tuple[str, ...]


class StoredOrders(NamedTuple):
    """What has been imported, of whatever days."""

    exist: bool = False
    are_samples: bool = False
    days: DayRange | None = None
    """From the first order that earns to the last."""
    undated: int = 0
    """Orders that earn, but belong to no day since their time could not be read."""
    known_until: date | None = None
    """The day of the report that had the latest order."""


class Commission(NamedTuple):
    """Of the orders that earn."""

    orders: int = 0
    confirmed: Decimal = Decimal(0)
    pending: Decimal = Decimal(0)

    @property
    def commission(self) -> Decimal:
        return self.confirmed + self.pending

    @classmethod
    def sum_of(cls, parts: Iterable["Commission"]) -> "Commission":
        """The parts must share no order."""
        orders, confirmed, pending = zip(cls(), *parts, strict=True)
        return cls(sum(orders), sum(confirmed, Decimal(0)), sum(pending, Decimal(0)))


class MonthSoFar(NamedTuple):
    total: Commission
    stored: StoredOrders


KEEP_VIEWS = timedelta(days=30)
"""YouTube's developer policies allow no longer."""


class Views(NamedTuple):
    """As YouTube gave them. Its policies forbid working any other figure out from these."""

    views: int | None
    likes: int | None
    fetched_at: datetime
