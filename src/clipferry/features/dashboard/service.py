"""Answers the Dashboard: counts, recent events, workers and system load."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time
from typing import NamedTuple

from clipferry.bus.events import SystemStatus
from clipferry.domain.queue.tasks import UNDER_WAY, Status
from clipferry.features.dashboard.model import ActivityEvent, LiveStatus, WorkerPool
from clipferry.features.dashboard.repository import DashboardRepository
from clipferry.features.dashboard.system_load import SystemLoadMeter
from clipferry.features.dashboard.worker_monitor import WorkerMonitor
from clipferry.features.services import Service, Services

_MOST_EVENTS = 8


class QueueActivity(NamedTuple):
    counts: Mapping[Status, int]
    uploaded_today: int
    recent_events: Sequence[ActivityEvent]


class DashboardService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._load_meter = SystemLoadMeter(services.home.folder)
        self._monitor = WorkerMonitor(services.context.bus, services.context.clock)

    def tally(self) -> QueueActivity:
        zone = self._context.settings().zone
        with self._database.read() as tx:
            store = tx.using(DashboardRepository)
            midnight = datetime.combine(tx.now.astimezone(zone).date(), time(), zone)
            events = store.recent_events(_MOST_EVENTS)
            return QueueActivity(tx.tasks.counts(), store.uploaded_since(midnight), events)

    def pulse(self, status: SystemStatus, counts: Mapping[Status, int]) -> LiveStatus:
        records, wanted = self._monitor.records(), self._context.settings().workers
        with self._database.read() as tx:
            store = tx.using(DashboardRepository)
            sending = store.sending()
            pending = store.pending_among([r.last_error.task_id for r in records.values() if r.last_error])
        if status.role == "following":
            self._monitor.observe(sum(clip.speed_bps for clip in sending.values()))
        is_paused = bool(counts.get(Status.PAUSED)) and not any(map(counts.get, UNDER_WAY))
        is_stopped = is_paused or status.role == "idle" or status.halted_by is not None
        allowed = self._context.throttle.allowed(wanted)
        pool = WorkerPool(wanted, allowed, is_stopped, sending, records, pending)
        return LiveStatus(pool.workers(), self._monitor.speeds(), self._load_meter.read())
