"""Adds up the commission of some days. No figure here is worked out from YouTube's."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.text.sub_ids import Source
from clipferry.features.earnings.attribution import Attribution, Credit, LinkedClip, PromotedProduct
from clipferry.features.earnings.orders import Commission, OrderStatus, Sale, StoredOrders
from clipferry.gui_yield import yielding

K = TypeVar("K")
TemplatesOf = Callable[[Collection[str]], Mapping[str, str | None]]
"""Takes tasks' ids, and gives the label of each one's template."""
ORDERS_FOR_OWN_HOURS = 50
_BEST_HOURS = 3


class CommissionTotals:
    """Some sales, and their sums."""

    __slots__ = ("commission", "confirmed", "orders", "pending", "sales")

    def __init__(self, sales: Sequence[Sale] = ()) -> None:
        self.sales, self.orders = sales, len({sale.order_id for sale in sales})
        self.confirmed = self.pending = Decimal(0)
        completed = OrderStatus.COMPLETED
        for sale in sales:
            if sale.status is completed:
                self.confirmed += sale.commission
            else:
                self.pending += sale.commission
        self.commission = self.confirmed + self.pending

    @property
    def sums(self) -> Commission:
        return Commission(self.orders, self.confirmed, self.pending)


NO_SALES = CommissionTotals()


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


class PeriodTotals(NamedTuple):
    """What can be said of some days without knowing which link an order came by."""

    selection: Selection = Selection()
    stored: StoredOrders = StoredOrders()
    total: Commission = Commission()
    trend: Sequence[tuple[DayRange, Commission]] = ()
    before: PeriodBefore | None = None

    @property
    def days(self) -> DayRange | None:
        """Those selected, or else from the first order's to the last one's."""
        return self.selection.days or self.stored.days

    @property
    def change(self) -> Decimal | None:
        """From the period before, as a fraction of that."""
        earlier = self.before.total.commission if self.before else Decimal(0)
        return self.total.commission / earlier - 1 if earlier > 0 else None

    def narrowed(
        self, channel_id: str, sales: Sequence[Sale], earlier: Sequence[Sale], zone: ZoneInfo
    ) -> "PeriodTotals":
        """To one channel, whose sales of these days and of the period before are given."""
        return self._replace(
            selection=self.selection._replace(channel_id=channel_id),
            total=CommissionTotals(sales).sums,
            trend=_trend(sales, self.days.parts(), zone) if self.days else (),
            before=self.before and PeriodBefore(self.before.days, CommissionTotals(earlier).sums),
        )


def baht(amount: Decimal) -> Decimal:
    """Rounded once, for showing."""
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def grouped(keyed: Iterable[tuple[K, Sale]]) -> dict[K, CommissionTotals]:
    groups = defaultdict(list)
    for key, sale in yielding(keyed):
        groups[key].append(sale)
    return {key: CommissionTotals(sales) for key, sales in yielding(groups.items())}


def _trend(
    sales: Iterable[Sale], parts: Sequence[DayRange], zone: ZoneInfo
) -> list[tuple[DayRange, Commission]]:
    starts = [part.span(zone)[0] for part in parts]
    found = grouped((bisect_right(starts, sale.ordered_at) - 1, sale) for sale in sales if sale.ordered_at)
    return [(part, found.get(place, NO_SALES).sums) for place, part in enumerate(parts)]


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
    """The sales of some days, by what they are credited to. Each grouping is made on first use."""

    def __init__(
        self,
        period: PeriodTotals,
        sales: Sequence[Sale],
        attribution: Attribution,
        zone: ZoneInfo,
        templates_of: TemplatesOf = dict.fromkeys,
    ) -> None:
        """`sales` are those that `period` adds up."""
        self.period, self.sales, self.attribution, self.zone = period, sales, attribution, zone
        self.selection, self.stored, self.total = period.selection, period.stored, period.total
        self._templates_of = templates_of
        self._credits = list(map(attribution.credit, yielding(sales)))

    @cached_property
    def uploaded(self) -> list[LinkedClip]:
        """On the selected channel, whenever that was."""
        clips = self.attribution.clips
        return [clip for clip in clips if clip.uploaded_at and self.selection.admits(clip.channel_id)]

    @cached_property
    def products(self) -> list[ProductEarnings]:
        """Also those with no order or no clip. The highest commission first."""
        clips_of = defaultdict(list)
        for clip in self.uploaded:
            clips_of[clip.product.key].append(clip)
        rows = [
            ProductEarnings(product, clips_of[key], self._by_product_key.get(key, NO_SALES))
            for key, product in self.attribution.products.items()
        ]
        # One client must not learn of another's products.
        shown = (row for row in rows if not self.selection.channel_id or row.clips or row.totals.orders)
        return sorted(shown, key=lambda row: (-row.totals.commission, -len(row.clips), row.product.name))

    @cached_property
    def by_product(self) -> dict[PromotedProduct, CommissionTotals]:
        """Only those with orders."""
        return {row.product: row.totals for row in self.products if row.totals.orders}

    @cached_property
    def by_clip(self) -> dict[LinkedClip, CommissionTotals]:
        """Also the uploaded ones with no order."""
        return dict.fromkeys(self.uploaded, NO_SALES) | grouped(self._through_clips)

    @cached_property
    def by_channel(self) -> dict[str | None, CommissionTotals]:
        return grouped((credit.channel_id, sale) for credit, sale in self._credited)

    @cached_property
    def by_source(self) -> dict[Source | None, CommissionTotals]:
        return grouped((credit.source, sale) for credit, sale in self._credited)

    @cached_property
    def by_template(self) -> dict[str | None, CommissionTotals]:
        labels = self._templates_of({clip.task_id for clip, _ in self._through_clips})
        return grouped((labels.get(clip.task_id), sale) for clip, sale in self._through_clips)

    @cached_property
    def by_publish_hour(self) -> dict[int | None, CommissionTotals]:
        return grouped(
            (clip.published_at.astimezone(self.zone).hour if clip.published_at else None, sale)
            for clip, sale in self._through_clips
        )

    @cached_property
    def untraced(self) -> CommissionTotals:
        return self._by_product_key.get(None, NO_SALES)

    @cached_property
    def untraced_by_item(self) -> dict[tuple[str, tuple[str, ...]], CommissionTotals]:
        """By the item's name and sub-ids."""
        return grouped(((sale.name, sale.sub_ids), sale) for sale in self.untraced.sales)

    @cached_property
    def traced_orders(self) -> int:
        return len({sale.order_id for credit, sale in self._credited if credit.product})

    @cached_property
    def order_hours(self) -> Counter[int]:
        times = {sale.order_id: sale.ordered_at for sale in self.sales if sale.ordered_at}
        return hours_of(times.values(), self.zone)

    @property
    def best_hours(self) -> list[int]:
        return best_hours(self.order_hours)

    @cached_property
    def _by_product_key(self) -> dict[str | None, CommissionTotals]:
        return grouped(
            (credit.product.key if credit.product else None, sale) for credit, sale in self._credited
        )

    @property
    def _credited(self) -> Iterator[tuple[Credit, Sale]]:
        return zip(self._credits, self.sales, strict=True)

    @property
    def _through_clips(self) -> Iterator[tuple[LinkedClip, Sale]]:
        return ((credit.clip, sale) for credit, sale in self._credited if credit.clip)
