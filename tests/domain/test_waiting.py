from datetime import UTC, datetime, timedelta
from random import Random
from statistics import pstdev
from zoneinfo import ZoneInfo

import pytest

from clipferry.domain.queue.backoff import backoff
from clipferry.domain.queue.forecast import Work, forecast
from clipferry.domain.queue.pacing import Pace, draw, within_hours
from clipferry.domain.queue.quota import Quota, next_reset
from clipferry.domain.settings import PacingSettings, Settings
from clipferry.i18n.translator import Translator

BANGKOK = ZoneInfo("Asia/Bangkok")
FRIDAY_EVENING = datetime(2030, 1, 4, 18, tzinfo=BANGKOK)


def bangkok(*when):
    return datetime(2030, *when, tzinfo=BANGKOK)


def test_the_quota_resets_at_pacific_midnight_in_winter_and_summer():
    assert next_reset(bangkok(1, 7, 14, 59)) == bangkok(1, 7, 15)
    assert next_reset(bangkok(1, 7, 15)) == bangkok(1, 8, 15)
    assert next_reset(bangkok(3, 10, 16)) == bangkok(3, 11, 14)


def test_the_back_off_is_spread_by_a_fifth_either_way():
    random = Random(1)
    waits = [backoff(4, 2, random).total_seconds() for _ in range(500)]
    assert 6.4 <= min(waits) < 6.6 < 9.4 < max(waits) <= 9.6
    assert backoff(1000, 2, random) <= timedelta(minutes=12)


def test_normal_waits_gather_in_the_middle_and_stay_in_range():
    random = Random(1)
    uniform, normal = (
        [draw(30, 120, PacingSettings(distribution=kind), random).total_seconds() for _ in range(2000)]
        for kind in ("uniform", "normal")
    )
    assert 30 <= min(uniform + normal) <= max(uniform + normal) <= 120
    assert pstdev(normal) < 0.7 * pstdev(uniform)


def test_two_starts_keep_a_gap():
    pace = Pace().after_start(FRIDAY_EVENING, PacingSettings(), Random(1))
    assert 10 <= (pace.next_start - FRIDAY_EVENING).total_seconds() <= 30


@pytest.mark.parametrize(
    ("hours", "hour", "opens"),
    [
        ("09:00-17:00", 8, (7, 9)),
        ("09:00-17:00", 9, (7, 9)),
        ("09:00-17:00", 17, (8, 9)),
        ("22:00-06:00", 3, (7, 3)),
        ("22:00-06:00", 6, (7, 22)),
        ("22:00-06:00", 23, (7, 23)),
        ("00:00-00:00", 12, (7, 12)),
    ],
)
def test_chosen_hours(hours, hour, opens):
    assert within_hours(bangkok(1, 7, hour), hours, BANGKOK) == bangkok(1, *opens)


def predict(work, used=0, at=FRIDAY_EVENING, **settings):
    now = at.astimezone(UTC)
    quota = Quota(
        uploads_used=used, uploads_limit=100, units_used=0, units_limit=10_000, resets_at=next_reset(now)
    )
    return forecast(work, 0, quota, Settings(**settings), now)


class TestTheForecast:
    english, thai = Translator("en", BANGKOK), Translator("th", BANGKOK)

    def test_it_spreads_clips_over_quota_days(self):
        days = predict([Work("clip", None, 1)] * 240)
        assert self.english.forecast(days) == "240 clips: 100 today, 100 tomorrow from 15:00, done on Sunday"
        assert (
            self.thai.forecast(days)
            == "อัปโหลด 240 คลิป: วันนี้ 100 คลิป, พรุ่งนี้ 100 คลิป เริ่ม 15:00 น., ครบทั้งหมดวันอาทิตย์"
        )

    def test_it_names_a_day_once_when_the_quota_returns_within_it(self):
        days = predict([Work("clip", None, 1)] * 140, at=bangkok(1, 4, 1))
        assert self.english.forecast(days) == "140 clips: 100 today, 40 more from 15:00"
        assert self.thai.forecast(days) == "อัปโหลด 140 คลิป: วันนี้ 100 คลิป, อีก 40 คลิป เริ่ม 15:00 น."

    def test_it_counts_what_is_used_already(self):
        assert (
            self.english.forecast(predict([Work("clip", None, 1)], used=100))
            == "1 clip: 1 tomorrow from 15:00"
        )

    def test_it_counts_thumbnails_playlists_and_captions(self):
        text = self.english.forecast(predict([Work("clip", None, 501)] * 40))
        assert text == "40 clips: 40 today · thumbnails, playlists and captions are done on Sunday"

    def test_it_names_the_clips_that_would_be_late(self):
        due = [Work(f"clip {n}", bangkok(1, 5, 9) + timedelta(minutes=n), 1) for n in range(102)]
        days = predict([Work("any time", None, 1), *due])
        assert [late.title for late in days.late] == ["clip 100", "clip 101"]
        assert (
            "2 clips would miss their publish time, first “clip 100”, due 5 Jan 2030 10:40"
            in self.english.late(days)
        )
