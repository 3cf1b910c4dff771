"""What the foreman does besides in a team: it keeps its leases, and looks at a file before it claims it."""

import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from loguru import logger

from clipferry.domain.problems import Refusal
from clipferry.engine import file_finder
from clipferry.engine.context import Context
from clipferry.engine.running_job import RunningJob
from clipferry.store.repositories.tasks import Task

_BEATS_A_LEASE = 3
_LOOK_EVERY_SECONDS = 1
_SCOUT_AHEAD = 100


class LeaseKeeper:
    def __init__(self, context: Context, flights: Callable[[], Sequence[RunningJob]]) -> None:
        self.readable: set[str] = set()
        """The clips next in line whose files were there a moment ago."""
        self._context = context
        self._running = flights
        self._stopping = threading.Event()
        # A thread of its own, so that neither a stalled upload nor a slow drive lets a lease run out.
        self._thread = threading.Thread(target=self._keep_beating, name="leases", daemon=True)
        self._thread.start()

    def stop(self, seconds: float) -> None:
        """Tells the others at once that this computer takes no more."""
        self._stopping.set()
        self._thread.join(seconds)

    def put_back_abandoned(self, channels: Collection[str], flying: Collection[str]) -> None:
        with self._context.database.write() as tx:
            assert tx.fleet
            tx.fleet.leases.put_back_abandoned(channels, flying)

    def scout(self, first: Task) -> None:
        """Off the orchestrator's thread, since a shared drive may be slow to answer."""
        with self._context.database.read() as tx:
            assert tx.fleet
            tasks = tx.fleet.tasks.coming_up(tx.accounts.connected(), _SCOUT_AHEAD)
        others = [task for task in tasks if task.id != first.id]
        self.readable = file_finder.check_files_ahead(self._context.database, [first, *others])

    def _keep_beating(self) -> None:
        beat_at = time.monotonic()
        while not self._stopping.wait(min(_LOOK_EVERY_SECONDS, self._seconds / _BEATS_A_LEASE / 2)):
            try:
                # The foreman meets the same refusal, and says so.
                with suppress(Refusal):
                    if time.monotonic() - beat_at >= self._seconds / _BEATS_A_LEASE:
                        self._beat()
                        beat_at = time.monotonic()
            except Exception:
                logger.exception("leases.crashed")
        with suppress(Refusal), self._context.database.write() as tx:
            assert tx.fleet
            tx.fleet.machines.heard_from(0)

    def _beat(self) -> None:
        flights, seconds = [flight for flight in self._running() if flight.leased], self._seconds
        good_until = time.time() + seconds
        with self._context.database.write() as tx:
            assert tx.fleet
            tx.fleet.machines.heard_from(seconds)
            connected = tx.accounts.connected()
            allowed = [flight for flight in flights if flight.channel_id in connected]
            task_ids = [flight.task.id for flight in allowed if flight.task]
            job_ids = [job.id for flight in allowed for job in flight.jobs]
            kept = tx.fleet.leases.renew(task_ids, job_ids, seconds)
        for flight in flights:
            if kept.isdisjoint(flight.leased):
                flight.wire.interrupt()
            else:
                flight.wire.good_until = good_until

    @property
    def _seconds(self) -> float:
        return self._context.settings().team.lease_seconds
