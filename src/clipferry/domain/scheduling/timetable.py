"""Gives the clips of one import their publish times."""

from collections import defaultdict
from collections.abc import Mapping, Set
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.product import Options
from clipferry.domain.problems import Problem, plans, schedules
from clipferry.domain.scheduling.recurrence import INSTANT, Recurrence, TakenTimes
from clipferry.domain.scheduling.schedule import LEAD_TIME, Schedule, in_utc

_HORIZON = datetime(2400, 1, 1, tzinfo=UTC)
_LONGEST_PAUSE = timedelta(days=7)
"""A clip further off than this, such as one for a campaign day, holds back no new ones."""


class Slot(NamedTuple):
    at: datetime
    rule: Schedule | None


def time_asked(options: Options, schedule: Schedule | None) -> object | None:
    """All that `Timetable.place` reads of a clip's options. None where the clip takes no time."""
    takes_none = options.unscheduled or options.privacy in (Privacy.PRIVATE, Privacy.UNLISTED)
    return None if takes_none else options.publish_at or schedule


class Timetable:
    def __init__(
        self, taken: Mapping[str, Set[datetime]], now: datetime, timezone: str, shared: Schedule | None = None
    ) -> None:
        """`shared` stands in for every folder's schedule, and runs over the clips in the order they come."""
        # A clip keeps its rule, which must not fall back on its own folder's zone.
        self._shared = shared and shared.model_copy(update={"timezone": shared.timezone or timezone})
        self._taken = defaultdict(
            TakenTimes, {channel: TakenTimes(times) for channel, times in taken.items()}
        )
        self._now = now
        self._earliest = now + LEAD_TIME
        self._timezone = timezone
        self._rhythms: dict[str, Recurrence] = {}
        # A thousand products may share one rule: each search goes on where the last one ended.
        self._searched_to: dict[tuple[str, Recurrence], datetime] = {}

    def place(
        self,
        channel_id: str,
        number: int,
        options: Options,
        schedule: Schedule | None,
        problems: list[Problem],
    ) -> Slot | None:
        """Returns the clip's publish time if it has one, and adds to `problems` what stands in the way."""
        schedule = self._shared or schedule
        if options.unscheduled or not (options.publish_at or schedule):
            return None
        if options.privacy in (Privacy.PRIVATE, Privacy.UNLISTED):
            problems.append(plans.SCHEDULE_UNUSED())
            return None
        schedule = schedule or Schedule()
        rule = schedule if schedule.repeats and not options.publish_at else None
        at: datetime | None
        if rule:
            at = self._by_rule(channel_id, number, rule, problems)
        elif options.publish_at:
            at = in_utc(options.publish_at, schedule.zone(self._timezone))
        else:
            at = self._rhythm(schedule).numbered(1, self._earliest)
        if at is None:
            return None
        if at >= _HORIZON:
            problems.append(schedules.TOO_FAR())
            return None
        if at <= self._now:
            problems.append(plans.TIME_PASSED(publish_at=at))
        elif schedule.gap and (other := self._taken[channel_id].clash(at, schedule.gap)):
            problems.append(schedules.TOO_CLOSE(minutes=schedule.min_gap_minutes, other_at=other))
        self._taken[channel_id].add(at)
        return Slot(at, rule)

    def _by_rule(self, channel_id: str, number: int, rule: Schedule, problems: list[Problem]) -> datetime:
        rhythm, taken, zone = self._rhythm(rule), self._taken[channel_id], rule.zone(self._timezone)
        own = None if self._shared else rhythm.numbered(number, self._earliest)
        # Once a rule has begun, a clip that was moved may have taken a later clip's time.
        gives_way = rule.gap or (rule.start and in_utc(rule.start, zone) <= self._now)
        if own and own > self._now and not (gives_way and taken.clash(own, rule.gap)):
            return own

        at = rhythm.first_free(self._searched_to.get((channel_id, rhythm)) or self._begin(taken), taken)
        self._searched_to[channel_id, rhythm] = min(at + INSTANT, _HORIZON)
        if own:
            problems.append(plans.TIME_MOVED(missed_at=own, publish_at=at))
        if rule.spread and at.astimezone(zone).date() > rule.spread.until:
            problems.append(schedules.PAST_THE_PERIOD(publish_at=at))
        return at

    def _begin(self, taken: TakenTimes) -> datetime:
        """A shared schedule with no start goes on after the clips that are scheduled already."""
        follows = self._shared and not self._shared.start
        return taken.end_of_run(self._earliest, _LONGEST_PAUSE) if follows else self._earliest

    def _rhythm(self, schedule: Schedule) -> Recurrence:
        key = schedule.model_dump_json()
        if key not in self._rhythms:
            self._rhythms[key] = Recurrence(schedule, schedule.zone(self._timezone), self._earliest)
        return self._rhythms[key]
