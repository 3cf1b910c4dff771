from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.recurrence import Recurrence, TakenTimes
from clipferry.domain.scheduling.schedule import Schedule

NOW, ZONE = datetime(2030, 1, 1, tzinfo=UTC), ZoneInfo("Asia/Bangkok")


class CountingTaken(TakenTimes):
    looks = 0

    def clash(self, at, gap):
        self.looks += 1
        return super().clash(at, gap)


def test_products_with_starts_of_their_own_do_not_each_search_the_whole_calendar():
    noise, taken, times = Random(1), CountingTaken(), []
    for _ in range(120):
        start = NOW + timedelta(minutes=noise.randrange(10_000))
        rhythm = Recurrence(
            Schedule(start=start, per_day=3, random_minutes=20, min_gap_minutes=30), ZONE, NOW
        )
        at = rhythm.first_free(NOW, taken)
        assert at == rhythm.first_free(NOW, TakenTimes(times))
        taken.add(at)
        times.append(at)
    assert taken.looks < 10 * len(times)
