"""Drains the bus, announces what changed, and works the queue while this process holds the lock."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from filelock import FileLock, Timeout
from loguru import logger

from clipferry.bus.events import QueueUpdate, SettingsChanged, SystemStatus
from clipferry.domain.problems import Problem, Refusal, data
from clipferry.domain.topics import Topic
from clipferry.engine.context import Context
from clipferry.engine.crashes import problem_of
from clipferry.engine.dispatcher import Dispatcher
from clipferry.engine.threads import Threads
from clipferry.store.failures import StorageFailure, disk_failures

_TICK_SECONDS = 0.25
_RESTING_TICK_SECONDS = 0.75
"""Waking is most of what rest costs. Another process's change is still noticed within a second."""
_REST_AFTER_SECONDS = 3
_SHORTEST_GAP_SECONDS, _LONGEST_GAP_SECONDS, _GAP_GROWTH = 0.15, 0.6, 1.15
"""Between announcements. It grows while changes keep coming, since each makes the screens read again."""
_STOP_SECONDS = 3
_ASLEEP = timedelta(seconds=30)
_SLOWEST_COMMIT = timedelta(seconds=1)
"""A row is stamped when its transaction begins, and seen only once that has ended."""
_MOST_CHANGED_IDS = 100
_SOURCE = "orchestrator"


class Orchestrator:
    def __init__(self, context: Context, threads: Threads, lock_file: Path) -> None:
        self._context = context
        self._threads = threads
        self._lock = FileLock(lock_file, blocking=False, thread_local=False)
        self._stepping = threading.Lock()
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._dispatcher: Dispatcher | None = None
        self._wants_work = self._is_locked_out = False
        self._halted_by: Problem | None = None
        self._workers: int | None = None
        self._settings = context.settings()
        self._version: int | None = None
        self._announced_version: int | None = None
        self._topics = frozenset({Topic.EVERYTHING})
        """Changed, and not announced yet."""
        self._announced_at = (context.clock(), 0.0)
        self._announce_gap = _SHORTEST_GAP_SECONDS
        self._changed_at = time.monotonic()
        self.status = SystemStatus(role="idle", workers_busy=0, workers_allowed=0)

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name=_SOURCE, daemon=True)
        self._thread.start()

    def work(self, workers: int | None = None) -> None:
        self._wants_work, self._workers = True, workers
        self._context.bus.wake()

    def rest(self) -> None:
        """For inside a `standstill`: the workers do not come back after it."""
        self._wants_work = False

    def stop(self) -> None:
        self._stopping.set()
        self._context.bus.wake()
        if self._thread:
            self._thread.join()
        self._dismiss_workers()
        self._context.bus.drain()
        self._lock.release(force=True)

    def step(self) -> None:
        self._context.bus.drain()
        if not self._stepping.acquire(blocking=False):
            return
        try:
            if changed := self._look_for_changes():
                self._changed_at = time.monotonic()
            self._is_locked_out = self._wants_work and not self._dispatcher and not self._take_lock()
            if self._lock.is_locked and not self._dispatcher:
                self._dispatcher = Dispatcher(
                    self._context, self._threads, lambda: self._workers or self._settings.workers
                )
            if self._dispatcher:
                self._dispatcher.step(changed)
            self._announce_queue()
            self._halted_by = None
        except StorageFailure as failure:
            self._halt(failure.problem)
        finally:
            self._stepping.release()
        self._announce_status()

    @contextmanager
    def standstill(self) -> Iterator[None]:
        """No worker of any process runs inside this."""
        with self._stepping:
            if not self._dismiss_workers() or not self._take_lock():
                raise Refusal(data.IN_USE())
            try:
                yield
            finally:
                self._lock.release(force=True)

    def _run(self) -> None:
        clock = self._context.clock
        awake_at = clock()
        while not self._stopping.is_set():
            try:
                self.step()
            except Exception as crash:
                logger.exception("orchestrator.crashed")
                self._halt(problem_of(crash))
                self._announce_status()
                self._stopping.wait(1)
            self._context.bus.wait(self._seconds_to_next_step())
            before, awake_at = awake_at, clock()
            if awake_at - before > _ASLEEP and (dispatcher := self._dispatcher):
                # The computer slept. Its connections are dead, and would take a whole stall to say so.
                dispatcher.reconnect()

    def _halt(self, problem: Problem) -> None:
        self._halted_by = problem
        if dispatcher := self._dispatcher:
            dispatcher.halt(problem)

    def _seconds_to_next_step(self) -> float:
        quiet_seconds = time.monotonic() - self._changed_at
        is_resting = quiet_seconds > _REST_AFTER_SECONDS and not self._context.bus.has_delayed
        is_alert = self.status.workers_busy or not self._context.coordinator.polls_slower_at_rest
        tick = _RESTING_TICK_SECONDS if is_resting and not is_alert else _TICK_SECONDS
        if not (dispatcher := self._dispatcher):
            return tick
        return min(tick, max((dispatcher.due_at - self._context.clock()).total_seconds(), 0.02))

    def _take_lock(self) -> bool:
        with disk_failures(Path(self._lock.lock_file).parent):
            try:
                self._lock.acquire()
            except Timeout:
                return False
        return True

    def _dismiss_workers(self) -> bool:
        if self._dispatcher and not self._dispatcher.stop(_STOP_SECONDS):
            return False
        self._dispatcher = None
        return True

    def _look_for_changes(self) -> bool:
        seen = self._version, self._settings
        is_too_soon = time.monotonic() - self._changed_at < self._context.coordinator.busy_poll_seconds
        if self.status.workers_busy and is_too_soon:
            return False
        self._version, self._settings = self._context.database.version(), self._context.settings()
        if self._settings != seen[1]:
            self._context.bus.publish(SettingsChanged(), _SOURCE)
        return seen != (self._version, self._settings)

    def _announce_queue(self) -> None:
        since, at = self._announced_at
        waited, gap = time.monotonic() - at, self._announce_gap
        if self._version == self._announced_version or waited < gap:
            return
        keeps_changing = waited < gap + _TICK_SECONDS
        self._announce_gap = (
            min(gap * _GAP_GROWTH, _LONGEST_GAP_SECONDS) if keeps_changing else _SHORTEST_GAP_SECONDS
        )
        self._topics |= self._context.database.take_changes()
        with self._context.database.read() as tx:
            ids = tx.tasks.touched_since(since - _SLOWEST_COMMIT, _MOST_CHANGED_IDS)
            update = QueueUpdate(counts=tx.tasks.counts(), changed_ids=tuple(ids), topics=self._topics)
        self._context.bus.publish(update, _SOURCE)
        self._topics = frozenset()
        self._announced_version, self._announced_at = self._version, (tx.now, time.monotonic())

    def _announce_status(self) -> None:
        dispatcher = self._dispatcher
        status = SystemStatus(
            role="working" if dispatcher else "following" if self._is_locked_out else "idle",
            workers_busy=dispatcher.busy if dispatcher else 0,
            workers_allowed=dispatcher.allowed if dispatcher else 0,
            halted_by=dispatcher.halted_by if dispatcher else self._halted_by,
        )
        if status != self.status:
            self.status = status
            self._context.bus.publish(status, _SOURCE)
