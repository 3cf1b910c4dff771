from datetime import date
from decimal import Decimal

from clipferry.domain.scheduling.day_range import DayRange
from clipferry.features.earnings.service import EarningsService
from tests.features.earnings.test_earnings import load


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
    assert service.this_month() == (2, Decimal("11.31755"), Decimal("0.2"))


def test_a_month_under_way_is_compared_with_as_many_days():
    march = DayRange(date(2027, 3, 1), date(2027, 3, 31))
    assert march.before(date(2027, 3, 10)) == (date(2027, 2, 1), date(2027, 2, 10))
    assert march.before(date(2027, 3, 30)) == march.before(date(2027, 6, 1)) == march.turned(-1)
    assert march.turned(-1) == (date(2027, 2, 1), date(2027, 2, 28))
    some = DayRange(date(2027, 3, 5), date(2027, 4, 13))
    assert some.before(date(2027, 6, 1)) == (date(2027, 1, 24), date(2027, 3, 4))
    assert [part.length.days for part in some.parts()] == [3, 7, 7, 7, 7, 7, 2]
