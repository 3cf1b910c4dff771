"""Carries out edits for a caller who waits for them, without starting a single upload."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from clipferry.domain.queue import gate
from clipferry.domain.queue.tasks import StepKind
from clipferry.engine.context import Context
from clipferry.engine.steps.runner import StepRunner, claim_jobs, next_jobs
from clipferry.store.repositories.jobs import OPEN

_LONG_WAIT = timedelta(seconds=45)
_TIMEOUT_SECONDS = 120
_OFFLINE_TIMEOUT_SECONDS = 3
_LOOK_EVERY_SECONDS = 0.1


def run_edits(context: Context, workers_lock: Path, left: Callable[[], int]) -> None:
    """Returns once `left` is 0, or only a long wait would lower it.

    Whoever holds the workers' lock does the work. While nobody does, it is done here.
    """
    lock = FileLock(workers_lock, blocking=False)
    with context.database.write() as tx:
        context.coordinator.catch_up_clock(tx)
        channels = map(gate.channel_scope, tx.accounts.connected())
        tx.holds.mark_for_recheck([gate.NETWORK, gate.PROJECT, *channels])
    count, moved_at = 0, time.monotonic()
    while now_left := left():
        if now_left != count:
            count, moved_at = now_left, time.monotonic()
        with suppress(Timeout), lock:
            if _run_next(context):
                continue
        if not _is_worth_waiting(context, time.monotonic() - moved_at):
            return
        time.sleep(_LOOK_EVERY_SECONDS)


def _run_next(context: Context) -> bool:
    with context.database.read() as tx:
        jobs = next_jobs(context, tx, tx.own_gate(context.settings()), only=StepKind.EDIT)
    if jobs := claim_jobs(context, jobs, only=StepKind.EDIT):
        with closing(context.platform.new_transport()) as transport:
            StepRunner(context, jobs, transport).run()
    return bool(jobs)


def _is_worth_waiting(context: Context, waited_seconds: float) -> bool:
    with context.database.read() as tx:
        now_gate = tx.gate(context.settings())
        times = [
            now_gate.free_at(now_gate.step_wait(channel, kind, cost), soonest)
            for channel, kind, cost, soonest in tx.jobs.waiting_groups(OPEN)
            if kind is StepKind.EDIT
        ]
    timeout = _OFFLINE_TIMEOUT_SECONDS if now_gate.offline else _TIMEOUT_SECONDS
    return waited_seconds < timeout and min(times, default=gate.NEVER) < now_gate.now + _LONG_WAIT
