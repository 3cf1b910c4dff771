"""Keeps the workers busy with due work, and stops those whose task was paused, cancelled or changed."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

from loguru import logger

from clipferry.domain import gate
from clipferry.domain.problems import Problem, uploads
from clipferry.domain.tasks import Status
from clipferry.engine import claims
from clipferry.engine.chores import Chores
from clipferry.engine.context import Context
from clipferry.engine.pool import Threads
from clipferry.engine.spare_wires import SpareWires
from clipferry.engine.steps.runner import StepRunner, next_jobs
from clipferry.engine.worker import Worker
from clipferry.store.failures import StorageFailure
from clipferry.store.jobs import OPEN
from clipferry.store.tasks import Task
from clipferry.youtube.wire import Wire

_STEPS = "steps"
_CHORES = "chores"
_CHORES_EVERY = timedelta(seconds=3)
_HALT = timedelta(seconds=5)


@dataclass(frozen=True)
class _Flight:
    wire: Wire
    task: Task | None


class Foreman:
    """Lives in the one process that holds the workers' lock. Only the orchestrator's thread calls it."""

    def __init__(self, context: Context, threads: Threads, workers: Callable[[], int]) -> None:
        self._context = context
        self._threads = threads
        self._workers = workers
        self._chores = Chores(context)
        self._spares = SpareWires(context)
        self._landed = threading.Condition()
        self._flights: dict[str, _Flight] = {}
        self._has_news = True
        self._has_started = False
        self._logged_waits: set[str] = set()
        self._due_at = self._chores_at = self._halted_until = context.clock()
        self.halted_by: Problem | None = None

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
        if self.halted_by and now < self._halted_until:
            return
        try:
            if self.halted_by or not self._has_started:
                self._take_over()
            if changed or self._has_news or now >= self._due_at:
                self._has_news = False
                self._supervise()
                self._dispatch()
            if now >= self._chores_at and _CHORES not in self._flights:
                self._chores_at = now + _CHORES_EVERY
                self._launch(_CHORES, None, lambda _: self._chores.do())
        except StorageFailure as failure:
            self.halt(failure.problem)

    def reconnect(self) -> None:
        """Cuts every connection. Their work goes on from where it was, and uses up no try."""
        for flight in list(self._flights.values()):
            flight.wire.interrupt()

    def halt(self, problem: Problem) -> None:
        if problem != self.halted_by:
            logger.error("queue.halted", code=problem.code, values=problem.values)
        self._halted_until = self._context.clock() + _HALT
        self.halted_by = problem
        self.reconnect()

    def stop(self, seconds: float) -> bool:
        """Returns whether every worker let go in time."""
        self.reconnect()
        with self._landed:
            has_stopped = self._landed.wait_for(lambda: not self._flights, seconds)
        self._spares.close()
        return has_stopped

    def _take_over(self) -> None:
        """Looks again at all that waited for the user. Its write also shows that the disk has room."""
        with self._context.database.write() as tx:
            tx.state.put("worked_at", tx.now.isoformat())
            tx.holds.put_on_trial([gate.NETWORK, gate.PROJECT, *map(gate.channel_scope, tx.accounts.ids())])
            tx.tasks.unpark(task_id for task_id, _ in tx.tasks.parked())
            tx.jobs.look_again()
        self.halted_by, self._has_started, self._has_news = None, True, True

    def _supervise(self) -> None:
        # Read before the database: a worker that is missing here has made all its writes.
        flying = self._uploads()
        with self._context.database.read() as tx:
            active, connected = (
                {claim.task_id: claim.number for claim in tx.tasks.claims()},
                tx.accounts.ids(),
            )
        for task, wire in flying:
            if active.pop(task.id, None) != task.claim or task.channel_id not in connected:
                wire.interrupt()
        if active:
            # Left by a process that died. Holding the lock proves that nobody else is sending them.
            with self._context.database.write() as tx:
                for task_id in active:
                    tx.tasks.update_all([Status.ACTIVE], "task", task_id, status=Status.PENDING, worker=None)

    def _dispatch(self) -> None:
        context = self._context
        # Asked before the database, or a step that ends meanwhile would look undone and be run again.
        has_step, has_room = _STEPS in self._flights, self.busy < self.allowed
        if has_step and not has_room:
            self._due_at = gate.NEVER
            return
        with context.database.read() as tx:
            now_gate = tx.gate(context.settings())
            has_due = has_room and claims.next_task(tx, now_gate) is not None
            jobs = [] if has_step else next_jobs(tx, now_gate)
            waits = [] if has_due else tx.upload_waits(now_gate) + tx.step_waits(now_gate, OPEN)
        self._due_at = (
            now_gate.now if has_due else min((at for _, at in waits if at > now_gate.now), default=gate.NEVER)
        )
        if not has_due:
            self._log_waits([wait.problem for wait, _ in waits if wait])
        if jobs:
            self._launch(_STEPS, None, lambda wire: StepRunner(context, jobs, wire).run())
        for _ in range(self.allowed - self.busy if has_due else 0):
            if not self._start_upload():
                break
        if not self.busy and not self._has_news:
            self._spares.close()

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
            task = claims.claim(tx, tx.gate(context.settings()), worker, self._flights)
        if task:
            self._launch(task.id, task, lambda wire: Worker(context, task, wire).run())
        return task is not None

    def _launch(self, key: str, task: Task | None, work: Callable[[Wire], None]) -> None:
        wire = self._spares.take() if task else self._context.new_wire()
        self._flights[key] = _Flight(wire, task)

        def fly() -> None:
            try:
                work(wire)
            except StorageFailure as failure:
                self.halt(failure.problem)
            except Exception as crash:
                logger.exception("worker.crashed")
                self.halt(uploads.CRASHED(error=type(crash).__name__))
            finally:
                if task and not wire.interrupted.is_set():
                    self._spares.keep(wire)
                else:
                    wire.close()
                with self._landed:
                    del self._flights[key]
                    self._has_news |= key != _CHORES
                    self._landed.notify_all()
                self._context.bus.wake()

        self._threads.spawn(fly)

    def _uploads(self) -> list[tuple[Task, Wire]]:
        return [(flight.task, flight.wire) for flight in list(self._flights.values()) if flight.task]
