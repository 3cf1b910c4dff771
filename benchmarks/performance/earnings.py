"""Opens Earnings on 100,000 tasks and a year of 100,000 orders. Times are CPU time."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from itertools import accumulate
from random import Random
from statistics import median
from timeit import repeat

from sqlalchemy import select

from benchmarks.bench import Report
from benchmarks.performance.store import crowded_world
from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.domain.text.sub_ids import SubId
from clipferry.features.earnings.model import Selection
from clipferry.features.earnings.orders import Item, Order, OrderStatus
from clipferry.features.earnings.repository import Orders
from clipferry.features.earnings.service import EarningsService
from clipferry.gui.screens.earnings.breakdown import OVERVIEW, read_breakdown
from clipferry.i18n.translator import Translator
from clipferry.store.database import Database
from clipferry.store.tables.queue import tasks

ORDERS, _DAYS, _ITEMS_ON_SALE = 100_000, 365, 50_000
_STATUSES = {OrderStatus.COMPLETED: 80, OrderStatus.PENDING: 12, OrderStatus.CANCELLED: 8}


def hundred_thousand_orders(report: Report, rounds: int) -> None:
    """The screen asks twice: for the figures and the chart, and then for the lists or the open tab."""

    def seconds(work: Callable[[], object]) -> float:
        return median(repeat(work, "gc.enable()", timer=time.process_time, repeat=rounds, number=1))

    with crowded_world() as world:
        service, database = world.app.service(EarningsService), world.app.services.context.database
        add_orders(database)
        month = DayRange.of(Period.around(service.today(), Unit.MONTH))
        read = partial(read_breakdown, service, _=Translator("th", world.app.settings.zone))
        known = service.summary(month.turned(-1))
        for name, days in (("the opening month", month), ("all time", None)):
            report.under(
                f"Earnings, {name}: figures and chart",
                seconds(partial(service.period_totals, days)),
                0.2,
                "s",
            )
            lists = partial(read, Selection(days), OVERVIEW)
            report.under(
                "  its three lists, with nothing read before", seconds(partial(lists, None)), 0.2, "s"
            )
            report.note(
                "  its three lists, coming from another month", f"{seconds(partial(lists, known)):.2f} s"
            )
        by_product = partial(read, Selection(month), "products", service.summary(month))
        report.under("from the overview to By product", seconds(by_product), 0.1, "s")


def add_orders(database: Database) -> None:
    with database.write() as tx:
        uploaded = select(*tasks.c["fingerprint", "channel_id", "product_key"]).where(tasks.c.video_id != "")
        tx.using(Orders).replace(list(_orders(list(tx.connection.execute(uploaded).tuples()), tx.now)))


def _orders(clips: list[tuple[str, str, str]], now: datetime) -> Iterator[Order]:
    """6 in 10 come by a clip's link and 3 by the link page. Any clip is as likely as another to sell."""
    random = Random(1)
    popularity = list(accumulate(1 / rank for rank in range(1, _ITEMS_ON_SALE + 1)))
    for number in range(ORDERS):
        fingerprint, channel_id, product_key = random.choice(clips)
        links = SubId.for_clip(fingerprint, channel_id), SubId.for_link_page(product_key, channel_id), SubId()
        sub_ids = tuple(filter(None, str(random.choices(links, (6, 3, 1))[0]).split("-")))
        (status,) = random.choices(list(_STATUSES), list(_STATUSES.values()))
        bought = random.choices(range(_ITEMS_ON_SALE), cum_weights=popularity, k=1 + (number % 5 == 0))
        items = tuple(
            Item(
                status,
                Decimal(random.randrange(50_000, 4_000_000)).scaleb(-5),
                str(20_000_000_000 + item),
                f"[พร้อมส่ง] กล่องเก็บของพับได้ มีฝาปิด แบบ {item}",
                sub_ids,
            )
            for item in bought
        )
        at = now - timedelta(days=_DAYS * (ORDERS - number) / ORDERS)
        yield Order(f"{at:%y%m%d}{random.getrandbits(32):08X}", items, at.replace(microsecond=0), now)
