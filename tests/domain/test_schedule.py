from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clipferry.domain.clips.product import Options
from clipferry.domain.scheduling.recurrence import TakenTimes
from clipferry.domain.scheduling.schedule import LEAD_TIME, Schedule, gentle_spread
from clipferry.domain.scheduling.schedule_rule import Date, Spread
from clipferry.domain.scheduling.timetable import Timetable
from clipferry.features.scheduling.built_in_presets import built_in_presets, campaigns_on

BANGKOK = ZoneInfo("Asia/Bangkok")
NOW = datetime(2030, 1, 7, 10, tzinfo=BANGKOK).astimezone(UTC)
"""A Monday."""
MINUTE = timedelta(minutes=1)

# Summer time at 01:00, at midnight and by half an hour, and a zone with none.
zones = st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe", "Asia/Bangkok"])
eves = st.sampled_from(
    [(2030, 3, 28), (2030, 4, 4), (2030, 9, 5), (2030, 10, 3), (2030, 10, 24), (2032, 2, 26)]
)
nows = st.builds(lambda eve, n: datetime(*eve, tzinfo=UTC) + n * MINUTE, eves, st.integers(0, 5000))
clocks = st.builds(time, st.sampled_from([0, 1, 2, 3, 9, 19, 23]), st.sampled_from([0, 30, 59]))
some_clocks = st.lists(clocks, min_size=1, max_size=4).map(tuple)
hours = st.tuples(clocks, clocks).map(sorted).map(tuple)
closed_days = st.frozensets(st.integers(0, 6), max_size=6)


@st.composite
def rules(draw):
    now = draw(nows)
    start = now.replace(tzinfo=None) + timedelta(hours=draw(st.integers(-100, 100)))
    open_hours = {"between": hours, "not_on": closed_days}
    spreads = st.builds(Spread, clips=st.integers(1, 40), until=st.just(start.date() + timedelta(days=9)))
    patterns = [
        {"every_hours": st.sampled_from([0.25, 1, 7, 24, 48])},
        {"slots": st.dictionaries(st.integers(0, 6), some_clocks, min_size=1)},
        {"per_day": st.integers(1, 30), **open_hours},
        {"spread": spreads, **open_hours},
        {"dates": st.just((Date(day=31), Date(day=6))), "times": some_clocks},
    ]
    return now, Schedule(
        **draw(st.one_of(map(st.fixed_dictionaries, patterns))),
        start=start,
        random_minutes=draw(st.sampled_from([0, 5, 60])),
        min_gap_minutes=draw(st.sampled_from([0, 45, 2000])),
        timezone=draw(zones),
    )


def run(schedule, clips, now=NOW, taken=(), *, shared=True, problems=None):
    timetable = Timetable({"UC": set(taken)}, now, BANGKOK.key, schedule if shared else None)
    problems = [] if problems is None else problems
    slots = (timetable.place("UC", n, Options(), schedule, problems) for n in range(1, clips + 1))
    return [slot.at for slot in slots if slot]


def shown(times, zone=BANGKOK):
    return [f"{at.astimezone(zone):%m-%d %H:%M}" for at in times]


@settings(max_examples=150)
@given(rules(), st.lists(st.integers(0, 400), max_size=20))
def test_every_rule_gives_ordered_future_times_that_keep_the_gap_and_the_hours(rule, quarters):
    now, schedule = rule
    taken = {now.replace(minute=0) + 15 * n * MINUTE for n in quarters}
    times = run(schedule, 20, now, taken)
    gap = max(schedule.gap, MINUTE)
    assert len(times) == 20
    assert times[0] >= now + LEAD_TIME
    assert all(later - sooner >= gap for sooner, later in pairwise(times))
    assert all(abs(at - other) >= gap for at in times for other in taken)
    zone = schedule.zone("UTC")
    assert schedule.next_free(now, zone, taken) == times[0]
    if schedule.per_day or schedule.spread:
        for local in (at.astimezone(zone) for at in times):
            assert local.weekday() not in schedule.not_on
            skipped = local.utcoffset() > (local.astimezone(UTC) - 60 * MINUTE).astimezone(zone).utcoffset()
            assert skipped or schedule.between[0] <= local.time() <= schedule.between[1]


@settings(max_examples=60)
@given(rules())
def test_a_later_plan_and_a_stored_rule_give_the_same_times(rule):
    now, schedule = rule
    times = run(schedule, 10, now)
    stored = Schedule.model_validate_json(schedule.model_dump_json())
    assert run(stored, 10, times[0] - LEAD_TIME) == times


@settings(max_examples=40)
@given(nows, zones, st.booleans())
def test_daily_at_seven_stays_at_seven(now, zone, shared):
    first = now.date() + timedelta(days=2)
    start = datetime.combine(first, time(19))
    expected = [start + timedelta(days=n) for n in range(40)]
    for rule in (
        {"every_hours": 24},
        {"slots": dict.fromkeys(range(7), (time(19),))},
        {"per_day": 1, "between": (time(19), time(21))},
    ):
        times = run(Schedule(start=start, timezone=zone, **rule), 40, now, shared=shared)
        assert [at.astimezone(ZoneInfo(zone)).replace(tzinfo=None) for at in times] == expected


@settings(max_examples=60)
@given(nows, zones, st.integers(1, 120), st.integers(7, 70), closed_days)
def test_a_spread_fills_its_period_evenly(now, zone, clips, days, not_on):
    period = [now.date() + timedelta(days=2 + n) for n in range(days)]
    spread = Spread(clips=clips, until=period[-1])
    start = datetime.combine(period[0], time.min)
    schedule = Schedule(start=start, spread=spread, not_on=not_on, timezone=zone, random_minutes=10)
    counts = Counter(at.astimezone(ZoneInfo(zone)).date() for at in run(schedule, clips, now))
    shares = [counts[day] for day in period if day.weekday() not in not_on]
    assert sum(shares) == clips
    assert all(0 <= sum(shares[:n]) - n * clips / len(shares) < 1 for n in range(len(shares)))


@pytest.mark.parametrize("rule", [{"every_hours": 24}, {"per_day": 1, "between": (time(1, 30), time(9))}])
def test_a_skipped_hour_comes_later_and_a_repeated_one_once(rule):
    def from_day(day):
        return shown(run(Schedule(start=f"2030-{day}T01:30", timezone="Europe/London", **rule), 3), UTC)

    assert from_day("03-30") == ["03-30 01:30", "03-31 01:30", "04-01 00:30"]
    assert from_day("03-31") == ["03-31 01:30", "04-01 00:30", "04-02 00:30"]
    assert from_day("10-26") == ["10-26 00:30", "10-27 00:30", "10-28 01:30"]


def test_two_a_day_but_not_on_sundays():
    schedule = Schedule(start="2030-01-12T00:00", per_day=2, not_on={6})
    assert shown(run(schedule, 3)) == ["01-12 09:00", "01-12 21:00", "01-14 09:00"]


def test_the_31st_is_the_last_day_of_a_shorter_month():
    schedule = Schedule(start="2032-01-01T00:00", dates=Date.parse_all("31"), times=[time(9)])
    assert shown(run(schedule, 4)) == ["01-31 09:00", "02-29 09:00", "03-31 09:00", "04-30 09:00"]


def test_random_minutes_go_both_ways_but_never_into_the_past():
    exact = Schedule(start="2030-01-08T19:00", every_hours=24)
    varied = exact.model_copy(update={"random_minutes": 5})
    pairs = list(zip(run(exact, 100), run(varied, 100), strict=True))
    assert {(moved - at) // MINUTE for at, moved in pairs} == set(range(-5, 6))
    at = next(at for at, moved in pairs if moved < at - MINUTE)
    assert run(varied.model_copy(update={"start": at}), 1, at - MINUTE, shared=False) == [at]


def test_a_spread_steps_aside_for_an_earlier_batch_and_says_when_it_is_full():
    spread = Spread(clips=2, until=date(2030, 1, 9))
    schedule, problems = Schedule(start="2030-01-08T00:00", spread=spread, min_gap_minutes=120), []
    times = run(schedule, 3, taken=run(schedule, 2), problems=problems)
    assert shown(times) == ["01-08 11:00", "01-09 11:00", "01-10 09:00"]
    assert [problem.code for problem in problems] == ["time_past_the_period"]


def test_a_folders_numbered_time_gives_way_to_its_gap():
    schedule, problems = Schedule(start="2030-01-08T19:00", every_hours=24, min_gap_minutes=60), []
    other = datetime(2030, 1, 8, 18, 30, tzinfo=BANGKOK)
    assert shown(run(schedule, 1, taken=[other], shared=False, problems=problems)) == ["01-09 19:00"]
    assert [problem.code for problem in problems] == ["time_moved"]


def test_a_shared_schedule_runs_over_all_folders_and_yields_only_to_a_clips_own_choice():
    shared, problems = Schedule(start="2030-01-08T19:00", every_hours=24, min_gap_minutes=60), []
    folders = Schedule(start="2030-06-01T08:00", timezone="Asia/Tokyo")
    timetable = Timetable({}, NOW, BANGKOK.key, shared)
    options = [Options(), Options(unscheduled=True), Options(publish_at="2030-01-08T19:10"), Options()]
    first, none, own, second = (timetable.place("UC", 1, each, folders, problems) for each in options)
    assert shown([first.at, own.at, second.at]) == ["01-08 19:00", "01-08 19:10", "01-09 19:00"]
    assert (none, own.rule, first.rule.timezone) == (None, None, "Asia/Bangkok")
    assert [problem.code for problem in problems] == ["time_too_close"]
    assert timetable.place("other channel", 1, Options(), None, problems).at == first.at


@pytest.mark.parametrize(
    "schedule", [gentle_spread(), Schedule(start=NOW, every_hours=1 / 60, min_gap_minutes=10_000)]
)
def test_the_work_for_a_clip_does_not_grow_with_their_number(schedule, monkeypatch):
    looks, clash = [], TakenTimes.clash
    monkeypatch.setattr(TakenTimes, "clash", lambda *arguments: looks.append(1) or clash(*arguments))
    assert len(set(run(schedule, 10_000))) == 10_000
    assert len(looks) <= 30_000


@pytest.mark.parametrize("shared", [True, False])
def test_a_time_centuries_away_is_refused(shared):
    problems = []
    times = run(Schedule(start="2030-02-01T09:00", every_hours=8760), 8500, shared=shared, problems=problems)
    assert times[-1].year == 2399
    assert {problem.code for problem in problems} == {"time_too_far"}


@pytest.mark.parametrize(
    "rule",
    [
        {"per_day": 1, "not_on": range(7)},
        {"per_day": 1, "between": (time(21), time(9))},
        {"slots": {7: [time(9)]}},
        {"dates": [Date(day=1)]},
        {"every_hours": -1},
        {"spread": Spread(clips=1, until=date(2030, 1, 1))},
    ],
)
def test_a_rule_that_has_no_times_cannot_be_made(rule):
    with pytest.raises(ValueError, match="validation error"):
        Schedule(**rule)


def test_campaign_days_come_from_the_presets():
    days = [date(2030, 11, 11), date(2030, 2, 25), date(2030, 11, 12)]
    found = [[preset.name for preset in campaigns_on(day, built_in_presets())] for day in days]
    assert found == [["Double day"], ["Payday"], []]
