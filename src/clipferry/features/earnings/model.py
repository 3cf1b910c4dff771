"""Adds up the commission of some days. No figure here is worked out from YouTube's."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.text.sub_ids import Source
from clipferry.features.earnings.attribution import Attribution, Credit, LinkedClip, PromotedProduct
from clipferry.features.earnings.orders import Commission, OrderStatus, Sale, StoredOrders

K = TypeVar("K")
ORDERS_FOR_OWN_HOURS = 50
_BEST_HOURS = 3


@dataclass(slots=True)
class CommissionTotals:
    sales: list[Sale] = field(default_factory=list)
    orders: int = 0
    confirmed: Decimal = Decimal(0)
    pending: Decimal = Decimal(0)

    @property
    def commission(self) -> Decimal:
        return self.confirmed + self.pending

    @property
    def sums(self) -> Commission:
        return Commission(self.orders, self.confirmed, self.pending)

    def add(self, sale: Sale) -> None:
        """The items of one order must come one after another."""
        self.orders += not self.sales or self.sales[-1].order_id != sale.order_id
        self.sales.append(sale)
        if sale.status is OrderStatus.COMPLETED:
            self.confirmed += sale.commission
        else:
            self.pending += sale.commission


class ProductEarnings(NamedTuple):
    product: PromotedProduct
    clips: list[LinkedClip]
    """Those uploaded, whenever that was."""
    totals: CommissionTotals

    @property
    def per_clip(self) -> Decimal | None:
        return self.totals.commission / len(self.clips) if self.clips else None


class Selection(NamedTuple):
    """Which orders count."""

    days: DayRange | None = None
    """None for all, also those whose time is unknown."""
    channel_id: str | None = None

    def admits(self, channel_id: str | None) -> bool:
        return self.channel_id in (None, channel_id)


class PeriodBefore(NamedTuple):
    days: DayRange
    total: Commission


def baht(amount: Decimal) -> Decimal:
    """Rounded once, for showing."""
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def ranked(groups: Mapping[K, CommissionTotals]) -> list[tuple[K, CommissionTotals]]:
    """Those with orders, the highest commission first."""
    return sorted((pair for pair in groups.items() if pair[1].orders), key=lambda pair: -pair[1].commission)


def hours_of(times: Iterable[datetime], zone: ZoneInfo) -> Counter[int]:
    return Counter(at.astimezone(zone).hour for at in times)


def best_hours(order_hours: Counter[int]) -> list[int]:
    """When most orders come. Empty until there are enough orders to tell."""
    if order_hours.total() < ORDERS_FOR_OWN_HOURS:
        return []
    return sorted(sorted(order_hours, key=lambda hour: (-order_hours[hour], hour))[:_BEST_HOURS])


class Earnings:
    def __init__(
        self,
        selection: Selection,
        stored: StoredOrders,
        sales: Iterable[Sale],
        clips: Sequence[LinkedClip],
        attribution: Attribution,
        channel_titles: Mapping[str, str],
        zone: ZoneInfo,
        before: PeriodBefore | None = None,
    ) -> None:
        """`sales` are those of the selected days, on every channel."""
        self.selection, self.stored, self.before, self.zone = selection, stored, before, zone
        self.attribution, self._channel_titles = attribution, channel_titles
        uploaded = [clip for clip in clips if clip.uploaded_at and selection.admits(clip.channel_id)]
        self.total = CommissionTotals()
        self.untraced = CommissionTotals()
        self.by_clip = defaultdict(CommissionTotals, {clip: CommissionTotals() for clip in uploaded})
        self.by_product: dict[PromotedProduct, CommissionTotals] = defaultdict(CommissionTotals)
        self.by_channel: dict[str | None, CommissionTotals] = defaultdict(CommissionTotals)
        self.by_source: dict[Source | None, CommissionTotals] = defaultdict(CommissionTotals)
        self.by_template: dict[str | None, CommissionTotals] = defaultdict(CommissionTotals)
        self.by_publish_hour: dict[int | None, CommissionTotals] = defaultdict(CommissionTotals)
        self.untraced_by_item: dict[tuple[str, tuple[str, ...]], CommissionTotals] = defaultdict(
            CommissionTotals
        )
        """By the item's name and sub-ids."""
        for sale in sales:
            if selection.admits((credit := attribution.credit(sale)).channel_id):
                for totals in self._groups(sale, credit):
                    totals.add(sale)
        self.products = self._every_product(uploaded)
        """Also those with no order or no clip. The highest commission first."""
        times = {sale.order_id: sale.ordered_at for sale in self.total.sales if sale.ordered_at}
        self.order_hours = hours_of(times.values(), zone)
        self.best_hours = best_hours(self.order_hours)
        self.days = selection.days or stored.days
        """Those selected, or else from the first order's to the last one's."""
        self.trend = self._trend(self.days.parts()) if self.days else []

    @classmethod
    def empty(cls, zone: ZoneInfo) -> "Earnings":
        return cls(Selection(), StoredOrders(), (), (), Attribution((), (), ()), {}, zone)

    @property
    def has_orders(self) -> bool:
        """Whether any are imported, of whatever days."""
        return self.stored.exist

    @property
    def change(self) -> Decimal | None:
        """From the period before, as a fraction of that."""
        earlier = self.before.total.commission if self.before else Decimal(0)
        return self.total.commission / earlier - 1 if earlier > 0 else None

    def channel_title(self, channel_id: str) -> str:
        """A disconnected channel's title is forgotten."""
        return self._channel_titles.get(channel_id, channel_id)

    def _groups(self, sale: Sale, credit: Credit) -> list[CommissionTotals]:
        groups = [self.total, self.by_channel[credit.channel_id], self.by_source[credit.source]]
        if credit.product is None:
            return [*groups, self.untraced, self.untraced_by_item[sale.name, sale.sub_ids]]
        groups.append(self.by_product[credit.product])
        if (clip := credit.clip) is None:
            return groups
        hour = clip.published_at.astimezone(self.zone).hour if clip.published_at else None
        return [*groups, self.by_clip[clip], self.by_template[clip.template], self.by_publish_hour[hour]]

    def _every_product(self, uploaded: Iterable[LinkedClip]) -> list[ProductEarnings]:
        clips_of = defaultdict(list)
        for clip in uploaded:
            clips_of[clip.product.key].append(clip)
        rows = [
            ProductEarnings(product, clips_of[key], self.by_product.get(product) or CommissionTotals())
            for key, product in self.attribution.products.items()
        ]
        # One client must not learn of another's products.
        shown = (row for row in rows if not self.selection.channel_id or row.clips or row.totals.orders)
        return sorted(shown, key=lambda row: (-row.totals.commission, -len(row.clips), row.product.name))

    def _trend(self, parts: Sequence[DayRange]) -> list[tuple[DayRange, CommissionTotals]]:
        starts = [part.span(self.zone)[0] for part in parts]
        trend = [(part, CommissionTotals()) for part in parts]
        for sale in self.total.sales:
            if sale.ordered_at:
                trend[bisect_right(starts, sale.ordered_at) - 1][1].add(sale)
        return trend
