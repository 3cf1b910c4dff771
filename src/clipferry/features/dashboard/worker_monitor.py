"""Adds up the workers' news as it passes. It has no timer, and stores nothing."""

import threading
from dataclasses import replace

from clipferry.bus import events
from clipferry.bus.bus import Bus
from clipferry.bus.envelope import Message
from clipferry.domain.clock import Clock
from clipferry.features.dashboard.model import STEP_SECONDS, STEPS, WorkerError, WorkerTotals

_SMOOTHED_OVER = 2


class WorkerMonitor:
    def __init__(self, bus: Bus, clock: Clock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._records: dict[int, WorkerTotals] = {}
        self._tries: dict[int, tuple[str, int]] = {}
        """By worker: its task, and how many bytes of this try are counted."""
        self._bytes_by_step: dict[int, float] = {}
        for pattern in ("event.task.*", "event.worker.*"):
            bus.subscribe(pattern, self._hear)

    def records(self) -> dict[int, WorkerTotals]:
        with self._lock:
            return dict(self._records)

    def speeds(self) -> list[float]:
        """Bytes a second, the oldest first. The step that is still filling is left out."""
        with self._lock:
            now = self._step()
            steps = range(now - STEPS - _SMOOTHED_OVER + 1, now)
            moved = [self._bytes_by_step.get(step, 0) for step in steps]
        return [sum(moved[i : i + _SMOOTHED_OVER]) / (_SMOOTHED_OVER * STEP_SECONDS) for i in range(STEPS)]

    def observe(self, speed_bps: float) -> None:
        """For workers in another process, whose news does not come here."""
        with self._lock:
            self._put(self._step(), speed_bps * STEP_SECONDS)

    def _hear(self, message: Message) -> None:
        if isinstance(event := message.payload, events.TaskEvent):
            with self._lock:
                self._records[event.worker_id] = self._after(event)

    def _after(self, event: events.TaskEvent) -> WorkerTotals:
        record = self._records.get(event.worker_id, WorkerTotals())
        match event:
            case events.WorkerBusy():
                self._tries[event.worker_id] = (event.task_id, 0)
                return replace(record, last_error=None)
            case events.TaskProgress() | events.WorkerIdle():
                return replace(record, bytes_moved=record.bytes_moved + self._newly_moved(event))
            case events.TaskCompleted():
                return replace(record, uploaded=record.uploaded + 1)
            case events.TaskFailed() if event.error.retry_possible:
                return replace(record, last_error=WorkerError(event.task_id, event.error.details))
            case events.TaskFailed():
                return replace(record, failed=record.failed + 1)
        return record

    def _newly_moved(self, event: events.TaskProgress | events.WorkerIdle) -> int:
        task_id, counted = self._tries.get(event.worker_id, ("", 0))
        # Progress has a low priority, so it may come after the end of its try.
        if task_id != event.task_id or event.bytes_moved <= counted:
            return 0
        self._tries[event.worker_id] = (task_id, event.bytes_moved)
        step, more = self._step(), event.bytes_moved - counted
        self._put(step, self._bytes_by_step.get(step, 0) + more)
        return more

    def _put(self, step: int, moved: float) -> None:
        self._bytes_by_step[step] = moved
        if len(self._bytes_by_step) > STEPS + _SMOOTHED_OVER:
            del self._bytes_by_step[next(iter(self._bytes_by_step))]

    def _step(self) -> int:
        return int(self._clock().timestamp() // STEP_SECONDS)
