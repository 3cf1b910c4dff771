import json
from datetime import date, datetime, time

import pytest

from clipferry.domain.problems import Refusal
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.scheduling.schedule_rule import Date, Spread
from clipferry.intake.schedules import read_schedule
from clipferry.intake.section import Section

START = {"start": "2030-01-05 00:00"}


def read(keys):
    """Numbers reach a section as they were written."""
    members = json.loads(json.dumps(keys), parse_int=str, parse_float=str)
    return read_schedule(Section(members, "config.json", "schedule"))


@pytest.mark.parametrize(
    "written",
    [
        {"per_day": 2, "between": "10:00-20:30", "not_on": ["sun"], "min_gap_minutes": 90},
        {"per_day": 2.0, "between": ["10:00", "8:30 PM"], "not_on": "Sundays", "min_gap_minutes": "90 min"},
        {"PerDay": "๒", "between": "10.00 ถึง 20.30 น.", "not_on": "วันอาทิตย์", "min_gap_minutes": "90 นาที"},
    ],
)
def test_a_daily_rule_however_it_is_written(written):
    expected = Schedule(per_day=2, between=(time(10), time(20, 30)), not_on={6}, min_gap_minutes=90)
    assert read(written) == expected


def test_a_spread_and_campaign_days():
    spread = read({**START, "until": "31/01/2573", "clips": 12, "random_minutes": 5})
    until = Spread(clips=12, until=date(2030, 1, 31))
    assert spread == Schedule(start=datetime.fromisoformat("2030-01-05"), spread=until, random_minutes=5)
    campaign = read({"dates": [25, "10.10", "14/2"], "times": "12:00"})
    assert campaign.dates == (Date(day=25), Date(day=10, month=10), Date(day=14, month=2))


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ({"per_day": 0}, "bad_per_day"),
        ({"per_day": 2, "between": "21:00-09:00"}, "bad_hours"),
        ({"per_day": 2, "between": "09:00"}, "bad_hours"),
        ({"per_day": 2, "not_on": "mon tue wed thu fri sat sun"}, "bad_weekdays"),
        ({"per_day": 2, "not_on": "holidays"}, "bad_weekdays"),
        ({"per_day": 2, "random_minutes": 61}, "bad_random_minutes"),
        ({"per_day": 2, "min_gap_minutes": -1}, "bad_gap"),
        ({"dates": "30.2", "times": "09:00"}, "bad_dates"),
        ({"dates": "payday", "times": "09:00"}, "bad_dates"),
        ({"per_day": 2, "every_hours": 3}, "schedule_rules_clash"),
        ({"every_hours": 3, "not_on": "sun"}, "schedule_key_needs_another"),
        ({**START, "until": "2030-02-01"}, "schedule_key_needs_another"),
        ({"dates": "25"}, "schedule_key_needs_another"),
        ({**START, "until": "2030-01-04", "clips": 3}, "schedule_ends_before_start"),
    ],
)
def test_a_rule_that_is_unclear_is_refused_by_name(written, code):
    with pytest.raises(Refusal) as refusal:
        read(written)
    assert (refusal.value.problem.code, refusal.value.problem.values["file"]) == (code, "config.json")
