"""Renews this machine's leases, and interrupts the work whose lease it has lost."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from loguru import logger

from clipferry.domain.problems import Refusal
from clipferry.engine.context import Context
from clipferry.engine.running_job import RunningJob
from clipferry.store.team.transaction import in_team

_BEATS_A_LEASE = 3
_LOOK_EVERY_SECONDS = 1


class LeaseKeeper:
    def __init__(self, context: Context, running: Callable[[], Sequence[RunningJob]]) -> None:
        self._context = context
        self._running = running
        self._stopping = threading.Event()
        # A thread of its own, so that neither a stalled upload nor a slow drive lets a lease run out.
        self._thread = threading.Thread(target=self._keep_beating, name="leases", daemon=True)
        self._thread.start()

    def stop(self, seconds: float) -> None:
        """Tells the others at once that this computer takes no more."""
        self._stopping.set()
        self._thread.join(seconds)

    def _keep_beating(self) -> None:
        beat_at = time.monotonic()
        while not self._stopping.wait(min(_LOOK_EVERY_SECONDS, self._seconds / _BEATS_A_LEASE / 2)):
            try:
                # The dispatcher meets the same refusal, and says so.
                with suppress(Refusal):
                    if time.monotonic() - beat_at >= self._seconds / _BEATS_A_LEASE:
                        self._beat()
                        beat_at = time.monotonic()
            except Exception:
                logger.exception("leases.crashed")
        with suppress(Refusal), self._context.database.write() as tx:
            in_team(tx).machines.heard_from(0)

    def _beat(self) -> None:
        leased, seconds = [work for work in self._running() if work.leased], self._seconds
        good_until = time.time() + seconds
        with self._context.database.write() as tx:
            in_team(tx).machines.heard_from(seconds)
            connected = tx.accounts.connected()
            allowed = [work for work in leased if work.channel_id in connected]
            task_ids = [work.task.id for work in allowed if work.task]
            job_ids = [job.id for work in allowed for job in work.jobs]
            kept = in_team(tx).leases.renew(task_ids, job_ids, seconds)
        for work in leased:
            if kept.isdisjoint(work.leased):
                work.transport.interrupt()
            else:
                work.transport.good_until = good_until

    @property
    def _seconds(self) -> float:
        return self._context.coordinator.lease_seconds
