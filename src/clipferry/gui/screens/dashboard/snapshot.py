"""Asks the application how things stand. It runs off the GUI thread."""

from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.app.application import Application
from clipferry.bus.events import SystemStatus
from clipferry.domain.queue.forecast import Forecast
from clipferry.domain.queue.overview import Outlook
from clipferry.domain.queue.quota import Quota
from clipferry.domain.queue.tasks import Status
from clipferry.features.dashboard.model import LiveStatus
from clipferry.features.dashboard.service import DashboardService, QueueActivity
from clipferry.features.queueing.service import QueueingService

_KEEPS = timedelta(seconds=30)


class DashboardSnapshot(NamedTuple):
    tally: QueueActivity
    quota: Quota
    outlook: Outlook
    forecast: Forecast | None
    read_at: datetime
    """Of all the above, which change only with the queue or as the day goes by."""
    status: SystemStatus
    pulse: LiveStatus


def read(app: Application, last: DashboardSnapshot | None, *, has_changed: bool) -> DashboardSnapshot:
    now, status = app.clock(), app.orchestrator.status
    if last and not has_changed and abs(now - last.read_at) < _KEEPS:
        return last._replace(
            status=status, pulse=app.service(DashboardService).pulse(status, last.tally.counts)
        )
    tally = app.service(DashboardService).tally()
    forecast = _forecast(app, tally, last)
    pulse = app.service(DashboardService).pulse(status, tally.counts)
    return DashboardSnapshot(tally, app.queries.quota(), app.queries.outlook(), forecast, now, status, pulse)


def _forecast(app: Application, tally: QueueActivity, last: DashboardSnapshot | None) -> Forecast | None:
    if not tally.counts.get(Status.PENDING):
        return None
    only_bytes_moved = last and tally.counts.get(Status.ACTIVE) and tally.counts == last.tally.counts
    kept = last.forecast if last and only_bytes_moved else None
    return kept if kept and app.clock() - kept.made_at < _KEEPS else app.service(QueueingService).forecast()
