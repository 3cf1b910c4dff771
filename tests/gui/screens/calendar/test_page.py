from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from clipferry.gui.common.days import month_in_words
from clipferry.gui.screens.calendar.date_grid import DateGrid, GridPosition

LONDON = ZoneInfo("Europe/London")


@pytest.mark.parametrize("day", [date(2030, 3, 31), date(2030, 10, 27), date(2032, 2, 29)])
@pytest.mark.parametrize("is_week", [True, False])
def test_every_moment_of_a_page_is_in_exactly_one_cell(day, is_week):
    page = DateGrid(day, is_week)
    spans = [place.span(LONDON) for place in sorted(page.places)]
    assert all(sooner[0] <= sooner[1] == later[0] for sooner, later in pairwise(spans))
    assert day in page.days
    assert page.days[0].weekday() == 0


def test_a_dropped_clip_keeps_its_wall_clock_across_summer_time():
    at = datetime(2030, 3, 30, 19, 30, tzinfo=UTC)
    assert GridPosition(date(2030, 3, 31)).time_for(at, LONDON) == at + timedelta(hours=23)
    assert GridPosition(date(2030, 3, 30), 8).time_for(at, LONDON) == at.replace(hour=8)


def test_pages_turn_over_month_and_year_ends():
    assert DateGrid(date(2030, 1, 31)).turned(1).day == date(2030, 2, 1)
    assert DateGrid(date(2030, 1, 31)).turned(-1).day == date(2029, 12, 1)
    assert DateGrid(date(2029, 12, 31), is_week=True).turned(1).day == date(2030, 1, 7)
    assert month_in_words(date(2030, 1, 1), "th") == "มกราคม 2573"
