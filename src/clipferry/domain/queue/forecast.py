"""Says before Start which clips will go on which day. It counts quota and pacing, but not transfer time."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from pydantic import Field

from clipferry.domain.problems import Problem
from clipferry.domain.queue.daily_cap import CAP_SPAN, DailyCap
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.pacing import seconds_between_starts, within_hours
from clipferry.domain.queue.quota import WRITE_COST, Quota, next_reset, units_for_steps
from clipferry.domain.settings import Settings
from clipferry.domain.value import Value


class Work(NamedTuple):
    title: str
    publish_at: datetime | None
    units: int
    """What its thumbnail, playlist, captions and comment cost."""
    not_before: datetime | None = None
    """When its channel is free again. One that waits for the user (`NEVER`) cannot be forecast."""
    place: int = 0
    """Below zero for one that was moved to the front."""
    clips: int = 1
    """More for a run of clips with no time, whose `units` are their sum."""
    channel_id: str = ""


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
    channels_done_at: dict[str, datetime] = Field(default_factory=dict)
    daily_cap: int | None = None
    """The lowest of the channels' own caps that hold a clip back."""
    outlasted_sign_ins: tuple[Problem, ...] = ()

    @property
    def clips(self) -> int:
        return sum(day.clips for day in self.days)


def forecast(
    work: Iterable[Work],
    units_owed: int,
    quota: Quota,
    settings: Settings,
    now: datetime,
    caps: Mapping[str, DailyCap] | None = None,
) -> Forecast:
    """`units_owed` is for the steps of clips that are uploaded already."""
    foreseeable = (clip for clip in work if clip.not_before != NEVER)
    stride, hours, zone = (
        timedelta(seconds=seconds_between_starts(settings.pacing)),
        settings.pacing.hours,
        settings.zone,
    )
    ordered = _in_order(foreseeable, now)
    binding: list[int] = []
    for channel_id, cap in (caps or {}).items():
        own = [clip for clip in ordered if clip.channel_id == channel_id]
        if (rationed := list(_rationed(own, cap, stride, now))) != own:
            ordered = _in_order(
                [*(clip for clip in ordered if clip.channel_id != channel_id), *rationed], now
            )
            binding.append(cap.clips)
    channels_done_at: dict[str, datetime] = {}
    closed_hours = "-".join(reversed(hours.split("-")))
    starts: list[datetime] = []
    shares: list[int] = []
    late: list[Late] = []
    at, done_at, reset, left = now, now, quota.resets_at, quota.uploads_left
    for clip in ordered:
        at, waiting = max(at, clip.not_before or at), clip.clips
        while waiting:
            at = within_hours(at if left else max(at, reset), hours, zone)
            if is_new_day := at >= reset:
                reset, left = next_reset(at), quota.uploads_limit
            if is_new_day or not starts or (clip.not_before or now) > done_at:
                starts.append(at)
                shares.append(0)
            if clip.publish_at and clip.publish_at <= at:
                late.append(Late(title=clip.title, publish_at=clip.publish_at))
            going = min(waiting, left)
            if stride and going > 1:
                closes = within_hours(at, closed_hours, zone)
                going = min(going, ceil(((closes if at < closes < reset else reset) - at) / stride))
            shares[-1] += going
            at, left, waiting = at + stride * going, left - going, waiting - going
            done_at = channels_done_at[clip.channel_id] = at - stride

    units = units_owed + sum(clip.units for clip in ordered)
    return Forecast(
        made_at=now,
        days=tuple(Day(starts_at=start, clips=share) for start, share in zip(starts, shares, strict=True)),
        done_at=done_at,
        steps_done_at=max(done_at, _units_covered_at(units, quota, now)),
        late=tuple(late),
        channels_done_at=channels_done_at,
        daily_cap=min(binding, default=None),
    )


def _in_order(work: Iterable[Work], now: datetime) -> list[Work]:
    return sorted(work, key=lambda clip: (clip.not_before or now, clip.place, clip.publish_at or NEVER))


def _rationed(work: list[Work], cap: DailyCap, stride: timedelta, now: datetime) -> Iterator[Work]:
    """One channel's work in days of its cap. As in the engine, each ends in a refusal and a day's wait."""
    free_at = (work[0].not_before or now) if work else now
    room = day_size = cap.clips if free_at > now else max(0, cap.clips - cap.used)
    held_until = None
    for clip in work:
        waiting, units = clip.clips, clip.units
        while waiting:
            if not room:
                free_at = held_until = free_at + stride * day_size + CAP_SPAN
                room = day_size = cap.clips
            going = min(waiting, room)
            yield clip._replace(clips=going, units=units, not_before=held_until or clip.not_before)
            room, waiting, units = room - going, waiting - going, 0


def _units_covered_at(units: int, quota: Quota, now: datetime) -> datetime:
    a_day = max(WRITE_COST, units_for_steps(quota.units_limit, WRITE_COST))
    units -= max(0, a_day - quota.units_used)
    if units <= 0:
        return now
    # From the middle of the last day but one, since a day has 23 or 25 hours when the clocks change.
    return next_reset(next_reset(now) + timedelta(days=ceil(units / a_day) - 1.5))
