"""A schedule as the dialog's fields hold it, and the way from each to the other."""

from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from enum import StrEnum
from typing import Any, Self
from zoneinfo import ZoneInfo

from clipferry.domain.problems import Refusal, schedules
from clipferry.domain.scheduling.schedule import LEAD_TIME, Schedule, in_utc
from clipferry.domain.scheduling.schedule_rule import WAKING_HOURS, Date, Spread
from clipferry.intake.fields import TIMES_OF_DAY

_EVENING = time(19)
_DAY = timedelta(days=1)


class Pattern(StrEnum):
    DAILY = "daily"
    INTERVAL = "interval"
    WEEKLY = "weekly"
    SPREAD = "spread"
    DATES = "dates"
    ONCE = "once"


@dataclass(frozen=True)
class ScheduleFields:
    """It keeps what was typed for every pattern, so that trying another loses nothing."""

    first_at: datetime
    first_day: datetime
    pattern: Pattern = Pattern.DAILY
    every_hours: float = 24
    per_day: int = 2
    days: int = 30
    opens: time = WAKING_HOURS[0]
    closes: time = WAKING_HOURS[1]
    not_on: frozenset[int] = frozenset()
    slots: tuple[str, ...] = ("19:00",) * 7
    dates: str = "25"
    times: str = "12:00, 19:00"
    random_minutes: int = 0
    min_gap_minutes: int = 0

    @classmethod
    def from_tomorrow(cls, now: datetime, zone: ZoneInfo) -> Self:
        day = now.astimezone(zone).date() + _DAY
        return cls(first_at=datetime.combine(day, _EVENING), first_day=datetime.combine(day, time.min))

    def showing(self, schedule: Schedule, zone: ZoneInfo, *, keep_days: bool = False) -> Self:
        """With `keep_days`, as for a preset, the schedule's own start is set aside."""
        start = schedule.start and in_utc(schedule.start, zone).astimezone(zone).replace(tzinfo=None)
        shown: dict[str, Any] = {"pattern": Pattern.ONCE}
        if schedule.every_hours:
            shown = {"pattern": Pattern.INTERVAL, "every_hours": schedule.every_hours}
        elif schedule.slots:
            slots = tuple(_written(schedule.slots.get(day, ())) for day in range(7))
            shown = {"pattern": Pattern.WEEKLY, "slots": slots}
        elif schedule.per_day:
            shown = {"pattern": Pattern.DAILY, "per_day": schedule.per_day}
        elif schedule.spread and start:
            shown = {"pattern": Pattern.SPREAD, "days": (schedule.spread.until - start.date()).days + 1}
        elif schedule.dates:
            dates = ", ".join(map(str, schedule.dates))
            shown = {"pattern": Pattern.DATES, "dates": dates, "times": _written(schedule.times)}
        if schedule.per_day or schedule.spread:
            shown |= {"opens": schedule.between[0], "closes": schedule.between[1], "not_on": schedule.not_on}
        if start and shown["pattern"] in (Pattern.ONCE, Pattern.INTERVAL):
            shown["first_at"] = datetime.combine(self.first_at if keep_days else start, start.time())
        elif start and not keep_days:
            shown["first_day"] = datetime.combine(start, time.min)
        shown["random_minutes"] = schedule.random_minutes or self.random_minutes
        shown["min_gap_minutes"] = schedule.min_gap_minutes or self.min_gap_minutes
        return replace(self, **shown)

    def schedule(self, clips: int, now: datetime, zone: ZoneInfo) -> Schedule:
        """Raises a `Refusal` that says which field to mend."""
        first_day = datetime.combine(self.first_day, time.min)
        rule: dict[str, Any] = {"start": first_day}
        match self.pattern:
            case Pattern.ONCE:
                if in_utc(self.first_at, zone) <= now:
                    raise Refusal(schedules.CHOSEN_TIME_PASSED())
                return Schedule(start=self.first_at, timezone=zone.key)
            case Pattern.INTERVAL:
                rule = {"start": self.first_at, "every_hours": self.every_hours}
            case Pattern.WEEKLY:
                rule["slots"] = {day: times for day, text in enumerate(self.slots) if (times := _times(text))}
                if not rule["slots"]:
                    raise Refusal(schedules.NO_TIMES())
            case Pattern.DATES:
                rule |= {"dates": _dates(self.dates), "times": _times(self.times)}
                if not (rule["dates"] and rule["times"]):
                    raise Refusal(schedules.NO_TIMES())
            case Pattern.DAILY:
                rule |= self._open_hours() | {"per_day": self.per_day}
            case Pattern.SPREAD:
                rule = self._open_hours() | self._spread(first_day, clips, now, zone)
        return Schedule(
            **rule,
            random_minutes=self.random_minutes,
            min_gap_minutes=self.min_gap_minutes,
            timezone=zone.key,
        )

    def _open_hours(self) -> dict[str, Any]:
        if self.opens > self.closes:
            raise Refusal(schedules.HOURS_REVERSED())
        if len(self.not_on) == len(self.slots):
            raise Refusal(schedules.NO_TIMES())
        return {"between": (self.opens, self.closes), "not_on": self.not_on}

    def _spread(self, first_day: datetime, clips: int, now: datetime, zone: ZoneInfo) -> dict[str, Any]:
        """Only days whose hours have not begun get a share, or the last clips would miss the period."""
        until = first_day.date() + _DAY * (self.days - 1)
        soonest = (now + LEAD_TIME).astimezone(zone)
        whole_day = soonest.date() + _DAY * (soonest.time() > self.opens)
        start = max(first_day, datetime.combine(whole_day, time.min))
        if start.date() > until:
            raise Refusal(schedules.CHOSEN_TIME_PASSED())
        return {"start": start, "spread": Spread(clips=clips, until=until)}


def _written(times: tuple[time, ...]) -> str:
    return ", ".join(f"{at:%H:%M}" for at in times)


def _times(text: str) -> tuple[time, ...]:
    try:
        return TIMES_OF_DAY.parse(text)
    except ValueError:
        raise Refusal(schedules.UNCLEAR_TIMES(text=text)) from None


def _dates(text: str) -> tuple[Date, ...]:
    try:
        return Date.parse_all(text)
    except ValueError:
        raise Refusal(schedules.UNCLEAR_DATES(text=text)) from None
