"""What to film next, judged by Shopee's orders and the number of clips alone."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.features.earnings.attribution import PromotedProduct
from clipferry.features.earnings.model import CommissionTotals, Earnings, ProductEarnings, grouped, ranked

ORDERS_FOR_ADVICE = 20
ORDERS_FOR_A_WINNER = 3
ORDERS_FOR_A_WANTED_ITEM = 2
TIME_TO_SELL = timedelta(days=7)


class WantedItem(NamedTuple):
    """Something that buyers chose, of which the seller has no clip."""

    name: str
    totals: CommissionTotals
    product: PromotedProduct | None


class Advice(NamedTuple):
    """Each list has its strongest case first. It is None where there are too few orders to say."""

    orders: int
    traced_orders: int
    film_more: list[ProductEarnings] | None
    no_orders: list[ProductEarnings] | None
    wanted: list[WantedItem] | None
    are_samples: bool = False


def advise(earnings: Earnings) -> Advice:
    orders, traced = earnings.total.orders, earnings.traced_orders
    wanted = _wanted(earnings) if orders >= ORDERS_FOR_ADVICE else None
    if traced < ORDERS_FOR_ADVICE:
        return Advice(orders, traced, None, None, wanted)
    filmed = [row for row in earnings.products if row.clips]
    return Advice(
        orders, traced, _film_more(filmed), _no_orders(filmed, earnings), wanted, earnings.stored.are_samples
    )


def _film_more(filmed: list[ProductEarnings]) -> list[ProductEarnings]:
    """Those whose clips earn at least the average."""
    commission, clips = sum(row.totals.commission for row in filmed), sum(len(row.clips) for row in filmed)
    good = (
        row
        for row in filmed
        if row.totals.orders >= ORDERS_FOR_A_WINNER
        and row.totals.commission * clips >= commission * len(row.clips)
    )
    return sorted(good, key=lambda row: -(row.per_clip or 0))


def _no_orders(filmed: list[ProductEarnings], earnings: Earnings) -> list[ProductEarnings]:
    """A product is not judged before a clip of it has had time to sell, within the orders that are known."""
    idle = [row for row in filmed if not row.totals.orders]
    days, known = earnings.period.days, earnings.stored.days
    # The practice channel's clips are minutes old.
    if earnings.stored.are_samples or not (days and known):
        return idle
    end = min(days.span(earnings.zone)[1], known.span(earnings.zone)[1])
    return [row for row in idle if (since := _first_shown(row)) and since <= end - TIME_TO_SELL]


def _first_shown(row: ProductEarnings) -> datetime | None:
    return min(filter(None, (clip.published_at or clip.uploaded_at for clip in row.clips)), default=None)


def _wanted(earnings: Earnings) -> list[WantedItem]:
    # By name, since Excel may have rounded the ids away.
    bought = Counter(sale.name for sale in earnings.sales)
    by_name = grouped((s.name, s) for s in earnings.sales if bought[s.name] >= ORDERS_FOR_A_WANTED_ITEM)
    filmed = {row.product.key for row in earnings.products if row.clips}
    items = (
        WantedItem(name, totals, earnings.attribution.product_bought(totals.sales[0]))
        for name, totals in ranked(by_name)
        if name and totals.orders >= ORDERS_FOR_A_WANTED_ITEM
    )
    return [item for item in items if not (item.product and item.product.key in filmed)]
