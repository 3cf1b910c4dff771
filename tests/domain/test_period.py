from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from clipferry.domain.scheduling.period import Period, Unit
from clipferry.features.reports.digest import Bar, Chart


@pytest.mark.parametrize(
    ("unit", "steps", "first", "last"),
    [
        (Unit.DAY, -6, "2031-12-29", "2031-12-29"),
        (Unit.WEEK, 0, "2031-12-29", "2032-01-04"),
        (Unit.WEEK, 1, "2032-01-05", "2032-01-11"),
        (Unit.MONTH, -1, "2031-12-01", "2031-12-31"),
        (Unit.MONTH, 1, "2032-02-01", "2032-02-29"),
    ],
)
def test_periods_follow_the_calendar(unit, steps, first, last):
    period = Period.around(date(2032, 1, 4), unit).turned(steps)
    assert (str(period.first_day), str(period.last_day)) == (first, last)


def test_a_day_starts_at_the_users_midnight():
    start, _ = Period(Unit.DAY, date(2030, 1, 7)).span(ZoneInfo("Asia/Bangkok"))
    assert start == datetime(2030, 1, 6, 17, tzinfo=UTC)


@pytest.mark.parametrize(("day", "hours"), [(date(2030, 3, 31), 23), (date(2030, 10, 27), 25)])
def test_a_day_on_which_the_clocks_change_has_all_its_hours(day, hours):
    assert len(Period(Unit.DAY, day).parts(ZoneInfo("Europe/London"))) == hours


@pytest.mark.parametrize(("tallest", "grid"), [(0, [0, 1]), (5, [0, 2, 4, 6]), (101, [0, 50, 100, 150])])
def test_a_chart_has_round_lines_up_to_its_tallest_bar(tallest, grid):
    assert list(Chart("", [Bar("", "", tallest, 0)], ("", "")).grid) == grid
