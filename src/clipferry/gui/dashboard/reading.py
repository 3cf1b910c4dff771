"""Asks the application how things stand. It runs off the GUI thread."""

from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.app.application import Application
from clipferry.app.desks.dashboard import Tally
from clipferry.domain.dashboard import Pulse
from clipferry.domain.forecast import Forecast
from clipferry.domain.overview import Outlook
from clipferry.domain.quota import Quota
from clipferry.domain.tasks import Status
from clipferry.messages.news import SystemStatus

_KEEPS = timedelta(seconds=30)


class Reading(NamedTuple):
    tally: Tally
    quota: Quota
    outlook: Outlook
    forecast: Forecast | None
    read_at: datetime
    """Of all the above, which change only with the queue or as the day goes by."""
    status: SystemStatus
    pulse: Pulse


def read(app: Application, last: Reading | None, *, has_changed: bool) -> Reading:
    now, status = app.clock(), app.orchestrator.status
    if last and not has_changed and abs(now - last.read_at) < _KEEPS:
        return last._replace(status=status, pulse=app.dashboard.pulse(status, last.tally.counts))
    tally = app.dashboard.tally()
    forecast = _forecast(app, tally, last)
    pulse = app.dashboard.pulse(status, tally.counts)
    return Reading(tally, app.queries.quota(), app.queries.outlook(), forecast, now, status, pulse)


def _forecast(app: Application, tally: Tally, last: Reading | None) -> Forecast | None:
    if not tally.counts.get(Status.PENDING):
        return None
    only_bytes_moved = last and tally.counts.get(Status.ACTIVE) and tally.counts == last.tally.counts
    kept = last.forecast if last and only_bytes_moved else None
    return kept if kept and app.clock() - kept.made_at < _KEEPS else app.forecast()
