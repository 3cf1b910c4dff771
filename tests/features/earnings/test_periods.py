from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.text.sub_ids import SubId
from clipferry.features.earnings.attribution import LinkedClip, PromotedProduct
from clipferry.features.earnings.sample_orders import sample_orders
from clipferry.features.earnings.service import EarningsService
from clipferry.features.earnings.statement import comparison
from clipferry.i18n.translator import Translator
from tests.features.earnings.test_earnings import load
from tests.support.world import CHANNEL


def test_this_month_is_summed_exactly_from_midnight_to_midnight(stepped):
    service = stepped.app.service(EarningsService)
    assert service.this_month() is None
    first = service.today().replace(day=1)
    load(
        stepped,
        {"order": "A1", "at": f"{first} 00:00:00", "baht": "0.1"},
        {"order": "A1", "at": f"{first} 00:00:00", "baht": "11.21755", "model": "2"},
        {"order": "B2", "at": f"{first} 09:00:00", "baht": "0.2", "status": "Pending"},
        {"order": "C3", "at": f"{first} 09:00:00", "status": "Cancelled"},
        {"order": "D4", "at": f"{DayRange(first, first).turned(-1).first} 23:59:59"},
    )
    assert service.this_month().total == (2, Decimal("11.31755"), Decimal("0.2"))


def test_a_month_under_way_is_compared_with_as_many_days():
    march = DayRange(date(2027, 3, 1), date(2027, 3, 31))
    assert march.before(date(2027, 3, 10)) == (date(2027, 2, 1), date(2027, 2, 10))
    assert march.before(date(2027, 3, 30)) == march.before(date(2027, 6, 1)) == march.turned(-1)
    assert march.turned(-1) == (date(2027, 2, 1), date(2027, 2, 28))
    some = DayRange(date(2027, 3, 5), date(2027, 4, 13))
    assert some.before(date(2027, 6, 1)) == (date(2027, 1, 24), date(2027, 3, 4))
    assert [part.length.days for part in some.parts()] == [3, 7, 7, 7, 7, 7, 2]


def test_a_comparison_takes_only_days_that_the_reports_tell_of(stepped):
    service, words = stepped.app.service(EarningsService), Translator("en", stepped.app.settings.zone)
    days = {"09-03": 10, "09-10": 10, "09-25": 500, "10-02": 30}
    orders = [{"order": f"A{day}", "at": f"2025-{day} 12:00:00", "baht": baht} for day, baht in days.items()]
    load(stepped, *orders, name="AffiliateCommissionReport202510102100.csv")
    october = service.period_totals(DayRange(date(2025, 10, 1), date(2025, 10, 31)))
    assert comparison(october, words) == (
        "+50%",
        "from ฿20.00 in 1 – 10 Sep 2025 (the imported orders begin on 3 Sep 2025)",
    )


def test_the_databases_sums_are_those_of_the_traced_orders(stepped):
    service, link = stepped.app.service(EarningsService), str(SubId.for_link_page("fan", CHANNEL))
    times = ("2025-08-31 23:59:59", "2025-09-01 00:00:00", "2025-09-30 23:59:59", "2025-10-01 00:00:00", "?")
    load(
        stepped,
        *(
            {
                "order": f"A{n}",
                "at": at,
                "model": status,
                "status": status,
                "baht": f"{n}.00005",
                "sub_id": link,
            }
            for n, at in enumerate(times)
            for status in ("Completed", "Pending")
        ),
    )
    for days, orders in ((None, 5), (DayRange(date(2025, 9, 1), date(2025, 9, 30)), 2)):
        by_database, traced = service.period_totals(days), service.summary(days, CHANNEL).period
        assert by_database.total.orders == orders
        assert by_database == traced._replace(selection=by_database.selection)


def test_sample_orders_are_never_in_the_future_and_keep_their_baht():
    now = datetime(2027, 3, 1, 0, 30, tzinfo=ZoneInfo("Asia/Bangkok"))
    clip = LinkedClip("1", "Fan", "1" * 40, "A", PromotedProduct("fan", "Fan"), now)
    before, after = (sample_orders(clips, now) for clips in ([], [clip]))
    assert now.replace(minute=0) < max(order.ordered_at for order in after) <= now
    assert [order.outcome for order in before] == [order.outcome for order in after]
