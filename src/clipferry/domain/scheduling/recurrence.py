"""Turns a rule into times. Each answer is found by arithmetic, never by counting from the rule's start."""

import random
from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, pairwise
from zoneinfo import ZoneInfo

from clipferry.domain.scheduling.schedule_rule import Rule, in_utc

INSTANT = timedelta(microseconds=1)
_MINUTE, _DAY = timedelta(minutes=1), timedelta(days=1)
_STEP_ASIDE = timedelta(minutes=15)
_CENTURIES = timedelta(days=200_000)


class TakenTimes:
    """The publish times of one channel."""

    def __init__(self, times: Iterable[datetime] = ()) -> None:
        self._times = sorted(at.astimezone(UTC) for at in times)
        self.detours: dict[str, dict[datetime, datetime]] = {}
        """For each daily pattern, where a search that met a taken time came out."""

    def add(self, at: datetime) -> None:
        insort(self._times, at)

    def end_of_run(self, earliest: datetime, longest_pause: timedelta) -> datetime:
        """Just after the times that follow one another from `earliest` on, up to a longer pause."""
        for at in self._times[bisect_left(self._times, earliest) :]:
            if at - earliest > longest_pause:
                break
            earliest = at + INSTANT
        return earliest

    def clash(self, at: datetime, gap: timedelta) -> datetime | None:
        """The latest time that is `at` itself, or nearer to it than `gap`."""
        gap = max(gap, INSTANT)
        before = bisect_left(self._times, at + gap)
        return self._times[before - 1] if before and self._times[before - 1] > at - gap else None


class Recurrence:
    def __init__(self, rule: Rule, zone: ZoneInfo, default_start: datetime) -> None:
        self._rule = rule
        self._zone = zone
        self._start = in_utc(rule.start or default_start, zone)
        self._first_day = self._day_of(self._start)
        self._keeps_hours = bool(rule.per_day or rule.spread)
        # Rules that differ only in their start have the same times, unless they count from it.
        counts_from_start = rule.every_hours or rule.spread or not rule.repeats
        self._pattern = None if counts_from_start else f"{zone} {rule.model_dump_json(exclude={'start'})}"
        self._days: dict[date, list[datetime]] = {}

    def numbered(self, number: int, earliest: datetime) -> datetime | None:
        """The time that belongs to a clip's number. Only an interval has one, or a lone start."""
        if self._rule.start is None or (self._rule.repeats and not self._rule.every_hours):
            return None
        # No further than a datetime can count.
        n = min(number - 1, _CENTURIES // timedelta(hours=self._rule.every_hours or 24))
        exact, moved = self._nth(n), self._nth_moved(n)
        return moved if moved >= earliest else max(moved, exact)

    def first_free(self, earliest: datetime, taken: TakenTimes) -> datetime:
        rule = self._rule
        at = self._first_from(earliest)
        detours = taken.detours.setdefault(self._pattern, {}) if self._pattern else {}
        passed = []
        while clash := taken.clash(at, rule.gap):
            if rule.spread:
                # To skip the turn would push the last clips out of the period.
                aside = clash + max(rule.gap, _STEP_ASIDE)
                if self._has_room(at, aside) and aside < self._first_from(at + INSTANT):
                    at = aside
                    continue
            passed.append(at)
            at = detours.get(at) or self._first_from(clash + max(rule.gap, INSTANT))
        detours.update(dict.fromkeys(passed, at))
        return at

    def _first_from(self, earliest: datetime) -> datetime:
        if hours := self._rule.every_hours:
            passed = max(0, (earliest - self._start) // timedelta(hours=hours) - 1)
            return next(at for n in count(passed) if (at := self._nth_moved(n)) >= earliest)
        if not self._rule.repeats:
            return max(earliest, self._start)
        day = max(self._day_of(earliest) - _DAY, self._first_day)
        while (position := bisect_left(times := self._times_on(day), earliest)) == len(times):
            day += _DAY
        return times[position]

    def _nth(self, n: int) -> datetime:
        hours = self._rule.every_hours or 0
        step = timedelta(hours=hours) * n
        if hours % 24 or not n:
            return self._start + step
        # Whole days are counted on the wall clock, so that 19:00 stays 19:00 across summer time.
        written = self._rule.start or self._start
        wall = written.astimezone(self._zone) if written.tzinfo else written
        return in_utc(wall.replace(tzinfo=None) + step, self._zone)

    def _nth_moved(self, n: int) -> datetime:
        return self._moved(self._nth(n), timedelta(hours=self._rule.every_hours or 24))

    def _times_on(self, day: date) -> list[datetime]:
        if day not in self._days:
            walls = (datetime.combine(day, at) for at in self._clock_times(day))
            exact = sorted({in_utc(wall, self._zone) for wall in walls})
            room = min((later - sooner for sooner, later in pairwise(exact)), default=_DAY)
            # A start that nobody wrote moves with the clock, and must not change what a day holds.
            begun = (at for at in exact if not self._rule.start or at >= self._start)
            self._days[day] = [self._moved(at, room) for at in begun]
        return self._days[day]

    def _clock_times(self, day: date) -> Sequence[time]:
        rule = self._rule
        if not self._keeps_hours:
            is_dated = any(each.falls_on(day) for each in rule.dates)
            return rule.times if is_dated else (rule.slots or {}).get(day.weekday(), ())
        if day.weekday() in rule.not_on:
            return ()
        if rule.spread:
            clips, days = rule.spread.clips, max(1, self._open_days_before(rule.spread.until + _DAY))
            passed = self._open_days_before(day)
            share = (-passed * clips // days) - (-(passed + 1) * clips // days)
            return _divide(rule.between, share, share)
        return daily_times(rule.between, rule.per_day or 1)

    def _open_days_before(self, day: date) -> int:
        weeks, rest = divmod(max(0, (day - self._first_day).days), 7)
        closed, first = self._rule.not_on, self._first_day.weekday()
        return weeks * (7 - len(closed)) + sum((first + n) % 7 not in closed for n in range(rest))

    def _moved(self, exact: datetime, room: timedelta) -> datetime:
        """By a few minutes that depend on the slot alone, and are too few to disturb its neighbours."""
        reach = min(self._rule.random_minutes, (room - max(self._rule.gap, _MINUTE)) // (2 * _MINUTE))
        if reach <= 0:
            return exact
        shift = _MINUTE * (int(random.Random(exact.isoformat()).random() * (2 * reach + 1)) - reach)
        return next((at for at in (exact + shift, exact - shift) if self._has_room(exact, at)), exact)

    def _has_room(self, slot: datetime, at: datetime) -> bool:
        """Whether `at` is on the slot's day, and within the rule's hours."""
        local = at.astimezone(self._zone)
        opens, closes = self._rule.between if self._keeps_hours else (time.min, time.max)
        return local.date() == self._day_of(slot) and opens <= local.time() <= closes

    def _day_of(self, at: datetime) -> date:
        return at.astimezone(self._zone).date()


def daily_times(hours: tuple[time, time], per_day: int) -> list[time]:
    """Evenly apart, from the first of the hours to the last."""
    return _divide(hours, per_day, max(1, per_day - 1))


def _divide(hours: tuple[time, time], marks: int, parts: int) -> list[time]:
    """The first `marks` edges of so many equal parts, to the minute."""
    opens, closes = (at.hour * 60 + at.minute for at in hours)
    minutes = {opens + (closes - opens) * n // parts for n in range(marks)}
    return [time(*divmod(minute, 60)) for minute in minutes]
