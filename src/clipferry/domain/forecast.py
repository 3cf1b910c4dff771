"""Says before Start which clips will go on which day. It counts quota and pacing, but not transfer time."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.domain.gate import NEVER
from clipferry.domain.pacing import seconds_between_starts, within_hours
from clipferry.domain.quota import WRITE_COST, Quota, next_reset, units_for_steps
from clipferry.domain.settings import Settings
from clipferry.domain.value import Value


class Work(NamedTuple):
    title: str
    publish_at: datetime | None
    units: int
    """What its thumbnail, playlist, captions and comment cost."""
    not_before: datetime | None = None
    """When its channel is free again. One that waits for the user (`NEVER`) cannot be forecast."""


class Day(Value):
    starts_at: datetime
    clips: int


class Late(Value):
    title: str
    publish_at: datetime


class Forecast(Value):
    made_at: datetime
    days: tuple[Day, ...]
    done_at: datetime
    steps_done_at: datetime
    late: tuple[Late, ...]

    @property
    def clips(self) -> int:
        return sum(day.clips for day in self.days)


def forecast(
    work: Iterable[Work], units_owed: int, quota: Quota, settings: Settings, now: datetime
) -> Forecast:
    """`units_owed` is for the steps of clips that are uploaded already."""
    foreseeable = (clip for clip in work if clip.not_before != NEVER)
    ordered = sorted(foreseeable, key=lambda clip: (clip.not_before or now, clip.publish_at or NEVER))
    stride = timedelta(seconds=seconds_between_starts(settings.pacing))
    days: list[list[datetime]] = []
    late: list[Late] = []
    at, reset, left = now, quota.resets_at, quota.uploads_left
    for clip in ordered:
        at = max(at, clip.not_before or at)
        at = within_hours(at if left else max(at, reset), settings.pacing.hours, settings.zone)
        if is_new_day := at >= reset:
            reset, left = next_reset(at), quota.uploads_limit
        if is_new_day or not days or (clip.not_before or now) > days[-1][-1]:
            days.append([])
        days[-1].append(at)
        if clip.publish_at and clip.publish_at <= at:
            late.append(Late(title=clip.title, publish_at=clip.publish_at))
        at, left = at + stride, left - 1

    done_at = days[-1][-1] if days else now
    units = units_owed + sum(clip.units for clip in ordered)
    return Forecast(
        made_at=now,
        days=tuple(Day(starts_at=starts[0], clips=len(starts)) for starts in days),
        done_at=done_at,
        steps_done_at=max(done_at, _units_covered_at(units, quota, now)),
        late=tuple(late),
    )


def _units_covered_at(units: int, quota: Quota, now: datetime) -> datetime:
    a_day = max(WRITE_COST, units_for_steps(quota.units_limit, WRITE_COST))
    units -= max(0, a_day - quota.units_used)
    while units > 0:
        now, units = next_reset(now), units - a_day
    return now
