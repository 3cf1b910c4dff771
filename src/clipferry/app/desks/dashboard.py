from collections.abc import Mapping, Sequence
from datetime import datetime, time
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from clipferry.app.desks import Services
from clipferry.domain.dashboard import Crew, Happening, Pulse
from clipferry.domain.tasks import UNDER_WAY, Status
from clipferry.engine.monitor import Monitor
from clipferry.messages.news import SystemStatus
from clipferry.store.dashboard import Dashboard

if TYPE_CHECKING:
    from clipferry.app.machine import Gauges

_MOST_HAPPENINGS = 8


class Tally(NamedTuple):
    counts: Mapping[Status, int]
    uploaded_today: int
    happenings: Sequence[Happening]


class DashboardDesk:
    def __init__(self, services: Services) -> None:
        self._context = services.context
        self._folder = services.home.folder
        self._monitor = Monitor(services.context.bus, services.context.clock)

    def tally(self) -> Tally:
        zone = self._context.settings().zone
        with self._context.database.read() as tx:
            store = tx.using(Dashboard)
            midnight = datetime.combine(tx.now.astimezone(zone).date(), time(), zone)
            return Tally(
                tx.tasks.counts(), store.uploaded_since(midnight), store.happenings(_MOST_HAPPENINGS)
            )

    def pulse(self, status: SystemStatus, counts: Mapping[Status, int]) -> Pulse:
        records, wanted = self._monitor.records(), self._context.settings().workers
        with self._context.database.read() as tx:
            store = tx.using(Dashboard)
            sending = store.sending()
            pending = store.pending_among([r.stumble.task_id for r in records.values() if r.stumble])
        if status.role == "following":
            self._monitor.observe(sum(clip.speed_bps for clip in sending.values()))
        is_paused = bool(counts.get(Status.PAUSED)) and not any(map(counts.get, UNDER_WAY))
        is_stopped = is_paused or status.role == "idle" or status.halted_by is not None
        allowed = self._context.throttle.allowed(wanted)
        crew = Crew(wanted, allowed, is_stopped, sending, records, pending)
        return Pulse(crew.workers(), self._monitor.speeds(), self._gauges.read())

    @cached_property
    def _gauges(self) -> "Gauges":
        from clipferry.app.machine import Gauges

        return Gauges(self._folder)
