import csv
import io
from datetime import date, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.domain.text.sub_ids import Source, SubId, clip_tag
from clipferry.features.earnings.advice import advise
from clipferry.features.earnings.attribution import Attribution, LinkedClip, PromotedProduct
from clipferry.features.earnings.commands import LoadSampleOrders
from clipferry.features.earnings.model import CommissionTotals, Earnings, PeriodTotals, Selection
from clipferry.features.earnings.orders import OrderStatus, Sale, StoredOrders
from clipferry.features.earnings.service import EarningsService
from clipferry.features.reports.service import ReportsService
from clipferry.intake.commission_rate import parse_rate
from tests.features.earnings.test_earnings import load
from tests.features.reports.reading import lines_of
from tests.support.world import CHANNEL

ZONE = ZoneInfo("Asia/Bangkok")
MARCH = DayRange(date(2027, 3, 1), date(2027, 3, 31))
START, END = MARCH.span(ZONE)
FAN, CUP, BAG, HAT, PEN = (PromotedProduct(name, name) for name in ("Fan", "Cup", "Bag", "Hat", "Pen"))


def clip(product, digit, channel="A", at=START):
    return LinkedClip(digit + channel, product.name, digit * 40, channel, product, at)


def earnings_of(clips, *sold, channel_id=None):
    """Each of `sold` is a number of orders, the baht of each, the item and the sub-id."""
    sales = [
        Sale(f"{place}.{n}", START, OrderStatus.COMPLETED, Decimal(baht), "", item, (str(sub_id),))
        for place, (count, baht, item, sub_id) in enumerate(sold)
        for n in range(count)
    ]
    attribution = Attribution(clips, [PEN], {"A": "Fans", "B": "Lamps"})
    sales = attribution.on_channel(channel_id, sales) if channel_id else sales
    selection, stored = Selection(MARCH, channel_id), StoredOrders(True, False, MARCH)
    return Earnings(PeriodTotals(selection, stored, CommissionTotals(sales).sums), sales, attribution, ZONE)


def commission(groups):
    return {key: totals.commission for key, totals in groups.items()}


def test_a_sub_id_tells_the_channel_and_the_link_page():
    clips = on_a, on_b, cup = clip(FAN, "1"), clip(FAN, "1", "B"), clip(CUP, "2")
    sold = (
        (1, 1, "x", clip_tag(on_a.fingerprint)),
        (1, 2, "x", SubId.for_clip(on_a.fingerprint, "B")),
        (1, 4, "x", SubId.for_link_page("Fan")),
        (1, 8, "x", SubId.for_link_page("Pen", "A")),
        (1, 16, "x", SubId.for_clip("f" * 40, "B")),
    )
    earnings = earnings_of(clips, *sold)
    assert commission(earnings.by_clip) == {on_a: 1, on_b: 2, cup: 0}
    assert commission(earnings.by_channel) == {"A": 9, "B": 18, None: 4}
    assert commission(earnings.by_source) == {Source.DESCRIPTION: 19, Source.LINK_PAGE: 12}
    rows = [(row.product, len(row.clips), row.per_clip) for row in earnings.products]
    assert rows == [(PEN, 0, None), (FAN, 2, 3.5), (CUP, 1, 0)]

    for_a_client = earnings_of(clips, *sold, channel_id="B")
    assert (for_a_client.total.commission, [row.product for row in for_a_client.products]) == (18, [FAN])


def test_advice_needs_enough_orders_and_spares_a_new_clip():
    clips = [clip(FAN, "1"), clip(CUP, "2"), clip(BAG, "3"), clip(HAT, "4", at=END - timedelta(days=6))]
    fan, cup = (SubId.for_clip(each.fingerprint) for each in clips[:2])
    sold = [(10, 10, "Fan", fan), (4, 20, "Soap", fan), (2, 1, "pen", cup), (3, 1, "Cup", cup)]
    assert advise(earnings_of(clips, *sold))[:5] == (19, 19, None, None, None)

    advice = advise(earnings_of(clips, *sold, (1, 50, "Bought once", fan)))
    assert [row.product for row in advice.film_more] == [FAN]
    assert [row.product for row in advice.no_orders] == [BAG]
    assert [(item.name, item.product) for item in advice.wanted] == [("Soap", None), ("pen", PEN)]


@pytest.mark.parametrize(
    ("text", "rate"),
    [("8%", 8), ("2,5 %", 2.5), ("0.5%", 0.5), ("0.08", 8), ("12", 12), ("", None), ("800%", None)],
)
def test_a_rate_is_read_as_shopee_and_excel_write_it(text, rate):
    assert parse_rate(text) == rate


def test_exports_and_period_reports_have_the_baht(stepped):
    stepped.queue("Fan", prod_detail={"prod_name": "=1+1 Fan"})
    stepped.finish()
    service, reports = stepped.app.service(EarningsService), stepped.app.service(ReportsService)
    month = Period.around(service.today(), Unit.MONTH)
    assert reports.read(month).earnings is None
    stepped.do(LoadSampleOrders())
    assert not service.stored().exist

    (uploaded,) = service.summary().by_clip
    at, earlier = f"{service.today()} 00:30", f"{month.turned(-1).first_day} 00:30"
    load(
        stepped,
        {"order": "A1", "at": at, "baht": "12.505", "sub_id": clip_tag(uploaded.fingerprint)},
        {"order": "B2", "at": at, "baht": "2.5", "status": "Pending"},
        {"order": "C3", "at": earlier},
    )

    def saved(export, name):
        export(file := stepped.folder / name)
        content = file.read_bytes()
        return lines_of(content) if name.endswith("pdf") else [*csv.reader(io.StringIO(content.decode()))]

    def earnings(file):
        service.export(service.summary(DayRange.of(month)), file)

    rows = saved(earnings, "e.csv")
    assert rows[1][4:8] == ["2", "15.01", "12.51", "2.5"]
    assert [rows[2][1], *rows[2][4:]] == ["'=1+1 Fan", "1", "12.51", "12.51", "0.0", "1", "12.51", ""]
    lines = saved(earnings, "e.pdf")
    assert {"฿15.01", "=1+1 Fan", "฿12.51"} <= set(lines)
    assert any(line.startswith("+50% from ฿10.00") for line in lines)

    assert saved(lambda file: reports.export(month, None, file), "r.csv")[1][-1] == "12.51"
    assert "฿15.01" in saved(lambda file: reports.export(month, None, file), "r.pdf")
    assert reports.read(month, CHANNEL).earnings.total == (1, Decimal("12.505"), 0)
    assert not reports.digest(reports.read(month.turned(-1)), 1).nothing
