from datetime import timedelta

from clipferry.domain.queue.daily_cap import DailyCap, learn_cap
from clipferry.features.queueing.service import QueueingService
from tests.support.world import OTHER_CHANNEL, FakeClock


def test_the_forecast_learns_a_channels_cap_and_comes_true(stepped):
    def forecast():
        return stepped.app.service(QueueingService).forecast()

    stepped.server.rules.channel_daily_cap = 2
    stepped.queue(clips=7)
    assert [day.clips for day in forecast().days] == [7]
    stepped.finish()
    learnt = forecast()
    assert [day.clips for day in learnt.days] == [2, 2, 1]
    assert stepped.app.words.forecast(learnt).endswith("YouTube lets the channel upload 2 a day")

    stepped.connect(OTHER_CHANNEL)
    stepped.set({"defaults.channel": OTHER_CHANNEL})
    stepped.queue("โคมไฟ", clips=2)
    assert [day.clips for day in forecast().days] == [2, 2, 2, 1]

    stepped.finish(days=1)
    stepped.assert_each_arrived_once()
    assert max(video.resource["snippet"]["publishedAt"] for video in stepped.server.videos).startswith(
        f"{learnt.done_at:%Y-%m-%dT%H}"
    )

    stepped.clock.advance(days=31)
    stepped.set({"defaults.channel": stepped.tasks[0].channel_id})
    stepped.queue("แก้วน้ำ", clips=3)
    assert forecast().daily_cap is None


def test_the_cap_is_the_busiest_day_so_it_follows_a_rise():
    start = FakeClock()()
    times = [start + timedelta(hours=hours) for hours in (0, 1, 25, 26, 27, 50.5)]
    assert learn_cap(times[:2], times[1]) == DailyCap(clips=2, used=2)
    assert learn_cap(times, times[-1]) == DailyCap(clips=3, used=2)
    assert learn_cap([], start) is None
