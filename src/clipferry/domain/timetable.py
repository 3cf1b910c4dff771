"""Gives the clips of one import their publish times."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from clipferry.domain.metadata import Privacy
from clipferry.domain.problems import Problem, plans
from clipferry.domain.product import Options
from clipferry.domain.schedule import LEAD_TIME, Schedule, in_utc


class Slot(NamedTuple):
    at: datetime
    rule: Schedule | None


class Timetable:
    def __init__(
        self, taken: Mapping[str, Set[datetime]], now: datetime, timezone: str, shared: Schedule | None = None
    ) -> None:
        self._shared = shared
        self._taken = defaultdict(set, {channel: set(times) for channel, times in taken.items()})
        self._now = now
        self._timezone = timezone
        # A thousand products may share one rule: each search goes on where the last one ended.
        self._searches: dict[tuple[str, str], Iterator[datetime]] = {}

    def place(
        self,
        channel_id: str,
        number: int,
        options: Options,
        schedule: Schedule | None,
        problems: list[Problem],
    ) -> Slot | None:
        """Returns the clip's publish time if it has one, and adds to `problems` what stands in the way."""
        if not options.publish_at and not schedule:
            return None
        if options.privacy in (Privacy.PRIVATE, Privacy.UNLISTED):
            problems.append(plans.SCHEDULE_UNUSED())
            return None
        schedule = schedule or Schedule()
        zone = schedule.zone(self._timezone)
        rule = schedule if schedule.repeats and not options.publish_at else None
        at = in_utc(options.publish_at, zone) if options.publish_at else schedule.time_of(number, zone)

        # Once a rule has begun, a clip that was moved may have taken a later clip's time.
        has_begun = rule is not None and rule.start is not None and in_utc(rule.start, zone) <= self._now
        if rule and (at is None or at <= self._now or (has_begun and at in self._taken[channel_id])):
            missed, at = at, self._next_free(channel_id, rule, zone)
            if missed:
                problems.append(plans.TIME_MOVED(missed_at=missed, publish_at=at))
        if at is None:
            return None
        if at <= self._now:
            problems.append(plans.TIME_PASSED(publish_at=at))
        self._taken[channel_id].add(at)
        return Slot(at, rule)

    def _next_free(self, channel_id: str, rule: Schedule, zone: ZoneInfo) -> datetime:
        search = self._searches.setdefault(
            (channel_id, rule.model_dump_json()), rule.times_from(self._now + LEAD_TIME, zone)
        )
        return next(at for at in search if at not in self._taken[channel_id])
