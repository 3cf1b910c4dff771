"""Keeps the workers busy with due work, and stops those whose task was paused, cancelled or changed."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from itertools import count

from loguru import logger

from clipferry.domain.problems import Problem
from clipferry.domain.queue import gate
from clipferry.domain.server_clock import SLACK
from clipferry.engine import claims
from clipferry.engine.connection_pool import ConnectionPool
from clipferry.engine.context import Context
from clipferry.engine.crashes import problem_of
from clipferry.engine.maintenance import Maintenance
from clipferry.engine.platform import Transport
from clipferry.engine.progress import STORE_EVERY_SECONDS, store_progress
from clipferry.engine.running_job import RunningJob
from clipferry.engine.steps.runner import StepRunner, claim_jobs, next_jobs
from clipferry.engine.threads import Threads
from clipferry.engine.worker import Worker
from clipferry.store.failures import StorageFailure
from clipferry.store.repositories.jobs import OPEN, Job
from clipferry.store.repositories.state import WORKED_AT_KEY
from clipferry.store.repositories.tasks import Task

_STEPS = "steps"
_MAINTENANCE = "maintenance"
_MAINTENANCE_EVERY = timedelta(seconds=3)
_PROGRESS = "progress"
_FILE_CHECK = "file check"
_LEASE_LOOK = timedelta(seconds=1)
"""How soon this machine sees that another's lease has run out."""


class Dispatcher:
    """Lives in the one process that holds the workers' lock. Only the orchestrator's thread calls it."""

    def __init__(self, context: Context, threads: Threads, workers: Callable[[], int]) -> None:
        self._context = context
        self._coordinator = context.coordinator
        self._threads = threads
        self._workers = workers
        self._maintenance = Maintenance(context)
        self._connections = ConnectionPool(context)
        self._job_ended = threading.Condition()
        self._running: dict[str, RunningJob] = {}
        self._has_news = True
        self._has_started = False
        self._logged_waits: set[str] = set()
        self._due_at = self._maintenance_at = self._halted_until = self._stepped_at = context.clock()
        self._progress_at = 0.0
        self.halted_by: Problem | None = None
        self._coordinator.start(lambda: list(self._running.values()))

    @property
    def busy(self) -> int:
        return len(self._uploads())

    @property
    def allowed(self) -> int:
        return self._context.throttle.allowed(self._workers())

    @property
    def due_at(self) -> datetime:
        return self._due_at

    def step(self, changed: bool) -> None:
        now = self._context.clock()
        went_back = now < self._stepped_at - SLACK
        if self.halted_by and now < self._halted_until and not went_back:
            return
        try:
            if went_back:
                self._follow_clock_back(now)
            self._stepped_at = now
            if self.halted_by or not self._has_started:
                self._take_over()
            if changed or self._has_news or now >= self._due_at:
                self._has_news = False
                watches_others = self._supervise()
                self._dispatch()
                if watches_others:
                    self._due_at = min(self._due_at, now + _LEASE_LOOK)
            if now >= self._maintenance_at and _MAINTENANCE not in self._running:
                self._maintenance_at = now + _MAINTENANCE_EVERY
                self._launch(_MAINTENANCE, lambda _: self._maintenance.do())
            self._store_progress()
        except StorageFailure as failure:
            self.halt(failure.problem)

    def reconnect(self) -> None:
        """Cuts every connection. Their work goes on from where it was, and uses up no try."""
        for work in list(self._running.values()):
            work.transport.interrupt()

    def halt(self, problem: Problem) -> None:
        if problem != self.halted_by:
            logger.error("queue.halted", code=problem.code, values=problem.values)
        self._halted_until = self._context.clock() + self._coordinator.retry_after_halt
        self.halted_by = problem
        self.reconnect()

    def stop(self, seconds: float) -> bool:
        """Returns whether every worker let go in time."""
        self.reconnect()
        with self._job_ended:
            has_stopped = self._job_ended.wait_for(lambda: not self._running, seconds)
        self._connections.close()
        if has_stopped:
            self._coordinator.stop(seconds)
        return has_stopped

    def _follow_clock_back(self, now: datetime) -> None:
        self._due_at = self._maintenance_at = self._halted_until = now
        with self._context.database.write() as tx:
            self._coordinator.catch_up_clock(tx, self._stepped_at)

    def _store_progress(self) -> None:
        is_due = self._context.progress and time.monotonic() >= self._progress_at
        if is_due and _PROGRESS not in self._running:
            self._progress_at = time.monotonic() + STORE_EVERY_SECONDS
            self._launch(_PROGRESS, lambda _: store_progress(self._context))

    def _take_over(self) -> None:
        """Looks again at all that waited for the user. Its write also shows that the disk has room."""
        context = self._context
        if not self._has_started:
            context.before_work()
        while context.unrecorded:
            context.unrecorded[0]()
            del context.unrecorded[0]
        with context.database.write() as tx:
            connected = tx.accounts.connected()
            self._coordinator.catch_up_clock(tx)
            tx.state.put(WORKED_AT_KEY, tx.now.isoformat())
            tx.holds.mark_for_recheck([gate.NETWORK, gate.PROJECT, *map(gate.channel_scope, connected)])
            tx.tasks.unpark(task_id for task_id, _ in tx.tasks.parked())
            tx.jobs.look_again(connected)
            self._coordinator.take_over(tx, is_first=not self._has_started)
        self.halted_by, self._has_started, self._has_news = None, True, True

    def _supervise(self) -> bool:
        """Returns whether another computer holds a lease, which may run out with no change to tell of it."""
        # Read before the database: a worker that is missing here has made all its writes.
        uploading = self._uploads()
        with self._context.database.read() as tx:
            active, connected = (
                {claim.task_id: claim.number for claim in tx.tasks.claims()},
                tx.accounts.connected(),
            )
            own = [task.id for task, _ in uploading]
            has_abandoned, watches_others = self._coordinator.survey(tx, connected, own, active)
        for task, transport in uploading:
            if active.get(task.id) != task.claim or task.channel_id not in connected:
                transport.interrupt()
        if has_abandoned:
            self._coordinator.requeue_abandoned(connected, own)
        return watches_others

    def _dispatch(self) -> None:
        context = self._context
        # Asked before the database, or a step that ends meanwhile would look undone and be run again.
        has_step, has_room = _STEPS in self._running, self.busy < self.allowed
        if has_step and not has_room:
            self._due_at = gate.NEVER
            return
        with context.database.read() as tx:
            now_gate = tx.own_gate(context.settings())
            due = claims.next_task(tx, now_gate) if has_room else None
            has_due = due is not None
            jobs = [] if has_step else next_jobs(context, tx, now_gate)
            waits = [] if has_due else tx.upload_waits(now_gate) + tx.step_waits(now_gate, OPEN)
        self._due_at = (
            now_gate.now if has_due else min((at for _, at in waits if at > now_gate.now), default=gate.NEVER)
        )
        if not has_due:
            self._log_waits([wait.problem for wait, _ in waits if wait])
        if jobs := claim_jobs(context, jobs):
            self._launch(_STEPS, lambda transport: StepRunner(context, jobs, transport).run(), jobs=jobs)
        if due and not self._coordinator.can_claim(due):
            self._due_at = gate.NEVER
            if _FILE_CHECK not in self._running:
                self._launch(_FILE_CHECK, lambda _: self._coordinator.check_files_ahead(due))
            return
        for _ in range(self.allowed - self.busy if has_due else 0):
            if not self._start_upload():
                break
        if not self.busy and not self._has_news:
            self._connections.close()

    def _log_waits(self, problems: list[Problem]) -> None:
        """Each cause once, when it begins."""
        causes = {problem.code: problem for problem in problems}
        for code in causes.keys() - self._logged_waits:
            logger.info("queue.waiting", code=code, values=causes[code].values)
        self._logged_waits = set(causes)

    def _start_upload(self) -> bool:
        context = self._context
        taken = {task.worker for task, _ in self._uploads()}
        worker = next(number for number in count(1) if number not in taken)
        with context.database.write() as tx:
            good_until = time.time() + self._coordinator.lease_seconds
            task = claims.claim(tx, tx.own_gate(context.settings()), worker, self._can_take)
        if task:
            self._launch(task.id, lambda transport: Worker(context, task, transport).run(), task, good_until)
        return task is not None

    def _can_take(self, task: Task) -> bool:
        # One that was paused and resumed at once waits until its old worker has let go.
        return task.id not in self._running and self._coordinator.can_claim(task)

    def _launch(
        self,
        key: str,
        work: Callable[[Transport], None],
        task: Task | None = None,
        good_until: float = math.inf,
        jobs: Sequence[Job] = (),
    ) -> None:
        transport = self._connections.take() if task else self._context.platform.new_transport()
        transport.good_until = good_until
        self._running[key] = RunningJob(transport, task, jobs)

        def run() -> None:
            try:
                work(transport)
            except StorageFailure as failure:
                self.halt(failure.problem)
            except Exception as crash:
                if not self._coordinator.tolerates(crash):
                    logger.exception("worker.crashed")
                    self.halt(problem_of(crash))
            finally:
                if task and not transport.interrupted.is_set():
                    self._connections.keep(transport)
                else:
                    transport.close()
                with self._job_ended:
                    del self._running[key]
                    self._has_news |= key not in (_MAINTENANCE, _PROGRESS)
                    self._job_ended.notify_all()
                self._context.bus.wake()

        self._threads.spawn(run)

    def _uploads(self) -> list[tuple[Task, Transport]]:
        return [(work.task, work.transport) for work in list(self._running.values()) if work.task]
