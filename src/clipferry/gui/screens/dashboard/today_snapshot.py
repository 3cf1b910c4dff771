"""Asks the application a seller's morning questions. It runs off the GUI thread."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from clipferry.app.application import Application
from clipferry.domain.problems import Level, Problem
from clipferry.domain.queue.forecast import Forecast
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.tasks import Status
from clipferry.features.earnings.service import EarningsService, MonthSoFar
from clipferry.features.link_page.service import LinkPageService
from clipferry.features.scheduling.model import CalendarSpan, ScheduleAhead
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.screens.queue.overview import forecast_for

MOST_CLIPS = 6
_DAYS_AHEAD = 14


class TodaySnapshot(NamedTuple):
    now: datetime
    """In the seller's time zone."""
    earlier: CalendarSpan
    later: CalendarSpan
    """Today's clips, before and after `now`."""
    next_day: CalendarSpan | None
    """The next day that has clips, with as many of them as today leaves room for."""
    ahead: ScheduleAhead
    counts: Mapping[Status, int]
    clips_needing_person: int
    problems: Sequence[Problem]
    """What concerns many clips or none, and does not pass by itself."""
    dead_letters: int
    link_page_reminders: Mapping[str, Problem]
    forecast: Forecast | None
    commission: MonthSoFar | None


def read_today(app: Application, last: TodaySnapshot | None, *, with_commission: bool) -> TodaySnapshot:
    queries, scheduling, zone = app.queries, app.service(SchedulingService), app.settings.zone
    now, counts = app.clock().astimezone(zone), queries.counts()
    midnights = [
        datetime.combine(now.date() + timedelta(days), time(), zone) for days in range(_DAYS_AHEAD + 1)
    ]
    earlier, later = scheduling.agenda([(midnights[0], now), (now, midnights[1])], None, MOST_CLIPS)
    ahead, room = scheduling.ahead(midnights), MOST_CLIPS - earlier.total - later.total
    busy_days = [day for day, clips in zip(pairwise(midnights[1:]), ahead.per_day[1:], strict=True) if clips]
    holds = (wait for wait in queries.outlook().waits if wait.level is Level.ERROR)
    problems = filter(None, (app.orchestrator.status.halted_by, *holds, *queries.notices()))
    return TodaySnapshot(
        now=now,
        earlier=earlier,
        later=later,
        next_day=scheduling.agenda(busy_days[:1], None, room)[0] if busy_days and room > 0 else None,
        ahead=ahead,
        counts=counts,
        clips_needing_person=queries.listed_count(Listing(needs_person=True)),
        problems=list({problem.code: problem for problem in problems}.values()),
        dead_letters=len(queries.dead_letters()),
        link_page_reminders=app.service(LinkPageService).reminders(),
        forecast=forecast_for(app, counts, (last.counts, last.forecast) if last else None),
        commission=app.service(EarningsService).this_month() if with_commission else None,
    )
