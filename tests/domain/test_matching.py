from pathlib import Path

import pytest

from clipferry.domain.clips.clip import Clip, VideoFacts
from clipferry.domain.clips.matching import Candidate, ChannelVideo, episode_in, find_matches, renumber
from clipferry.domain.clips.product import Link, Product
from clipferry.youtube.resources import seconds_in

LINK = "https://s.shopee.co.th/AAA"
FAN, BIG_FAN = Product(name="พัดลม", links=(Link(url=LINK),)), Product(name="พัดลมตั้งพื้น")


def matches(lengths, *videos):
    facts = (VideoFacts(duration_s=length, width=9, height=16) for length in lengths)
    candidates = [
        Candidate(Clip(path=Path(f"IMG_{n}.MOV"), fingerprint=f"f{n}", facts=each), FAN, n)
        for n, each in enumerate(facts, 1)
    ]
    uploads = [
        ChannelVideo(id=f"v{n}", title=title, description=text, duration_s=length)
        for n, (title, text, length) in enumerate(videos, 1)
    ]
    return find_matches(candidates, [FAN, BIG_FAN], uploads)


@pytest.mark.parametrize(
    ("lengths", "videos", "expected"),
    [
        ([10, 20], [("รีวิวพัดลม", "", 21)], [("f2", "v1", True)]),
        ([10], [("IMG 1", "", 10)], [("f1", "v1", True)]),
        ([10], [("ของดี", f"ซื้อ {LINK}.", 10)], [("f1", "v1", True)]),
        ([10], [("พัดลม", "", None)], [("f1", "v1", False)]),
        ([15, 15], [("พัดลม", LINK, 15)], [("f1", "v1", False)]),
        ([15], [("พัดลม", LINK, 15)] * 2, [("f1", "v1", False)]),
        ([15, 15], [("พัดลม EP.2", "", 15), ("พัดลม", "", 15)], [("f1", "v2", True), ("f2", "v1", True)]),
        ([10], [("พัดลม", LINK, 40)], []),
        ([10], [("พัดลมตั้งพื้น", LINK + "B", 10)], []),
    ],
)
def test_what_is_sure_doubtful_and_nothing(lengths, videos, expected):
    assert [(m.clip.fingerprint, m.video.id, m.is_sure) for m in matches(lengths, *videos)] == expected


@pytest.mark.parametrize(
    ("title", "number"), [("ตอนที่ ๓", 3), ("Cup #1 part 4", 4), ("Cup #1", None), ("#11.11 step 2", None)]
)
def test_episodes(title, number):
    assert episode_in(title, "Cup #1") == number


def test_numbers_come_from_titles_and_leave_no_gap_for_a_new_clip():
    first, second = matches([10, 20], ("พัดลม ตอน 5", "", 10), ("พัดลม ตอน 2", "", 20), ("พัดลม ตอน 6", "", 99))
    numbers = renumber({"ours": 1}, [first])
    assert (numbers["ours"], numbers["f1"], sorted(numbers.values())) == (1, 5, [1, 2, 3, 4, 5, 6])
    assert renumber(numbers, [second])["f2"] == 2


def test_durations():
    assert list(map(seconds_in, ["PT1M5S", "P1DT1H", "P0D", ""])) == [65, 90_000, None, None]
