"""Spreads uploads out, so that a channel does not post in bursts."""

from datetime import UTC, datetime, time, timedelta
from random import Random
from typing import Self
from zoneinfo import ZoneInfo

from clipferry.domain.settings import PacingSettings
from clipferry.domain.value import Value

_HOUR = timedelta(hours=1)


def draw(low: float, high: float, pacing: PacingSettings, random: Random) -> timedelta:
    low, high = sorted((low, high))
    if pacing.distribution == "uniform":
        return timedelta(seconds=random.uniform(low, high))
    return timedelta(seconds=min(high, max(low, random.gauss((low + high) / 2, (high - low) / 6))))


class Pace(Value):
    """What pacing remembers. It is stored, so that a restart neither skips a wait nor draws it again."""

    next_start: datetime | None = None
    on_break: bool = False
    since_break: int = 0
    last_hour: tuple[datetime, ...] = ()

    def after_start(self, now: datetime, pacing: PacingSettings, random: Random) -> Self:
        rested = not self.last_hour or now - self.last_hour[-1] > _HOUR
        started = 1 if rested else self.since_break + 1
        on_break = 0 < pacing.break_every <= started
        if on_break:
            wait = draw(pacing.break_min_seconds, pacing.break_max_seconds, pacing, random)
        else:
            wait = draw(pacing.gap_min_seconds, pacing.gap_max_seconds, pacing, random)
        return type(self)(
            next_start=now + wait,
            on_break=on_break,
            since_break=0 if on_break else started,
            last_hour=(*(at for at in self.last_hour if now - at < _HOUR), now),
        )

    def after_finish(self, now: datetime, pacing: PacingSettings, random: Random) -> Self:
        rested = now + draw(pacing.wait_min_seconds, pacing.wait_max_seconds, pacing, random)
        return self.model_copy(update={"next_start": max(rested, self.next_start or rested)})

    def rewound(self, by: timedelta) -> Self:
        """The same pace on a clock that has been put back."""
        next_start = self.next_start and self.next_start - by
        last_hour = tuple(at - by for at in self.last_hour)
        return self.model_copy(update={"next_start": next_start, "last_hour": last_hour})

    def capped_until(self, pacing: PacingSettings) -> datetime | None:
        is_full = 0 < pacing.hourly_cap <= len(self.last_hour)
        return self.last_hour[-pacing.hourly_cap] + _HOUR if is_full else None


def within_hours(at: datetime, hours: str, zone: ZoneInfo) -> datetime:
    """The first moment from `at` on that lies within hours such as "22:00-06:00"."""
    if not hours:
        return at
    opens, closes = map(time.fromisoformat, hours.split("-"))
    local = at.astimezone(zone)
    now = local.time()
    if opens <= now < closes if opens < closes else not closes <= now < opens:
        return at
    day = local.date() + timedelta(days=now >= opens)
    return datetime.combine(day, opens, zone).astimezone(UTC)


def seconds_between_starts(pacing: PacingSettings) -> float:
    """The average for short clips, for the forecast."""
    if not pacing.enabled:
        return 0
    wait = (pacing.wait_min_seconds + pacing.wait_max_seconds) / 2
    gap = (pacing.gap_min_seconds + pacing.gap_max_seconds) / 2
    breaks = (pacing.break_min_seconds + pacing.break_max_seconds) / 2 / (pacing.break_every or float("inf"))
    return max(max(wait, gap) + breaks, 3600 / (pacing.hourly_cap or float("inf")))
