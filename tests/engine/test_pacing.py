from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from clipferry.engine.bandwidth import Bandwidth, block_size
from tests.support.world import codes


def starts(world):
    return [datetime.fromisoformat(video.resource["snippet"]["publishedAt"]) for video in world.server.videos]


def gaps(world):
    return [(later - earlier).total_seconds() for earlier, later in pairwise(starts(world))]


def test_the_first_clip_starts_at_once_and_the_rest_show_their_time(stepped):
    stepped.set({"pacing.preset": "careful"})
    stepped.queue(clips=3)
    next_at = stepped.settle()
    assert stepped.statuses == ["completed", "pending", "pending"]
    assert 30 <= (next_at - stepped.clock()).total_seconds() <= 120
    assert [(task.not_before, codes(task)) for task in stepped.tasks[1:]] == [(next_at, ["paced"])] * 2

    stepped.restart()
    assert stepped.settle() == next_at
    stepped.set({"pacing.preset": "off"})
    stepped.settle()
    stepped.assert_each_arrived_once()


def test_careful_keeps_its_waits_its_break_and_its_hourly_cap(stepped):
    stepped.set({"pacing.preset": "careful", "pacing.break_every": 3, "pacing.hourly_cap": 5})
    stepped.queue(clips=6)
    stepped.finish(hours=1)
    first, second, rest, fourth, _ = gaps(stepped)
    assert all(29 <= gap <= 121 for gap in (first, second, fourth))
    assert 299 <= rest <= 601
    assert starts(stepped)[5] - starts(stepped)[0] == timedelta(hours=1)


def test_uploads_keep_to_the_chosen_hours(stepped):
    stepped.set({"pacing.hours": "22:00-06:00"})
    stepped.queue()
    stepped.finish()
    ten_at_night = datetime(2030, 1, 7, 15, tzinfo=UTC)
    assert (stepped.task.not_before, codes(stepped.task)) == (ten_at_night, ["outside_hours"])
    stepped.finish(days=1)
    assert starts(stepped) == [ten_at_night]


def test_shuffling_changes_the_order_but_no_number(stepped):
    stepped.set({"pacing.shuffle": True, "workers": 1})
    stepped.queue(clips=12, youtube={"title": "{video_number}"})
    stepped.finish()
    sent = [int(video.resource["snippet"]["title"]) for video in stepped.server.videos]
    assert sent != sorted(sent) == list(range(1, 13))
    assert all(task.file.stem == f"clip{task.metadata.title}" for task in stepped.tasks)


def test_only_a_fast_link_with_no_limit_gets_large_blocks():
    assert block_size(0, 10**8) > block_size(0, 10**5) == block_size(400, 10**8)


@pytest.mark.parametrize("workers", [1, 10])
@pytest.mark.parametrize("limit_mbps", [0.5, 20, 400])
def test_all_workers_share_one_limit(workers, limit_mbps):
    now = 0.0
    bandwidth, size = Bandwidth(lambda: now), block_size(limit_mbps)
    ready, blocks = [0.0] * workers, 0
    while now < 10:
        now = min(ready)
        ready[ready.index(now)] = now + bandwidth.book(size, limit_mbps) + 0.002
        blocks += 1
    assert (blocks - workers) * size * 8 / now / 1e6 == pytest.approx(limit_mbps, rel=0.02)


def test_a_raised_limit_does_not_wait_for_what_the_low_one_booked():
    bandwidth = Bandwidth(lambda: 100.0)
    assert bandwidth.book(125_000, 0.01) > 90
    assert bandwidth.book(125_000, 10) == pytest.approx(0.1)
