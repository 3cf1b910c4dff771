"""Asks the application how things stand. It runs off the GUI thread."""

from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.app.application import Application
from clipferry.bus.events import SystemStatus
from clipferry.domain.queue.forecast import Forecast
from clipferry.domain.queue.overview import Outlook
from clipferry.domain.queue.quota import Quota
from clipferry.features.dashboard.model import LiveStatus
from clipferry.features.dashboard.service import DashboardService, QueueActivity
from clipferry.gui.screens.queue.overview import forecast_for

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
    dashboard, now, status = app.service(DashboardService), app.clock(), app.orchestrator.status
    if last and not has_changed and abs(now - last.read_at) < _KEEPS:
        return last._replace(status=status, pulse=dashboard.pulse(status, last.tally.counts))
    tally = dashboard.tally()
    forecast = forecast_for(app, tally.counts, (last.tally.counts, last.forecast) if last else None)
    pulse = dashboard.pulse(status, tally.counts)
    return DashboardSnapshot(tally, app.queries.quota(), app.queries.outlook(), forecast, now, status, pulse)
