from datetime import timedelta
from random import Random

import pytest

from clipferry.domain.queue.forecast import Work
from clipferry.domain.text.collation import folded, sort_key
from tests.domain.test_waiting import FRIDAY_EVENING, predict


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("น\u0e4d\u0e49\u0e32", "น้ำ"),
        ("น\u0e49\u0e4d\u0e32", "น้ำ"),
        ("นำ\u0e49", "น้ำ"),
        ("ท\u0e4d\u0e32", "ทำ"),
        ("เเก้ว", "แก้ว"),
        ("ท\u0e48\u0e35", "ที่"),
        ("ดี\u0e35", "ดี"),
        ("พัด\u200bลม\0\ud800", "พัดลม"),
        (" ＦＡＮ\u00a0\n๑๒ ", "fan 12"),
    ],
)
def test_spellings_that_look_alike_are_one(typed, usual):
    assert folded(typed) == usual


def test_the_order_is_the_dictionarys():
    words = "apple|Bag 2|🔥 bag 10|กา|ก่า|ก้า|กาง|เก|เกลือ|แก้ว|ไก่|ขวด|ข้าว|ไข่|น้ำ|นิด|โน้ต|ฮา".split("|")  # noqa: SIM905
    assert sorted(Random(1).sample(words, len(words)), key=sort_key) == words


@pytest.mark.parametrize(
    "pacing", [{"enabled": False}, {}, {"hours": "22:00-01:00"}, {"hourly_cap": 2}, {"hours": "00:00-00:00"}]
)
def test_a_run_is_forecast_as_its_clips_would_be(pacing):
    singly = predict([Work("", None, 51)] * 730, used=40, pacing=pacing)
    assert predict([Work("", None, 51 * 730, clips=730)], used=40, pacing=pacing) == singly


def test_clips_at_the_front_can_make_a_scheduled_one_late():
    due = Work("due", FRIDAY_EVENING + timedelta(hours=2), 1)
    assert not predict([due, Work("", None, 1, clips=100)]).late
    assert predict([due, *[Work("first", None, 1, place=-1)] * 100]).late[0].title == "due"
