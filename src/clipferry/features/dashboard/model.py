"""How the work stands at one moment: the clips, the workers and the computer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from clipferry.domain.problems import Problem

STEP_SECONDS, STEPS = 2, 150
"""The speed is remembered in so many steps of this length."""


class WorkerState(StrEnum):
    IDLE = "idle"
    BUSY = "busy"
    RECOVERING = "recovering"
    STOPPED = "stopped"


class ActiveUpload(NamedTuple):
    """A clip on its way."""

    title: str
    bytes_sent: int
    size: int
    speed_bps: float
    problem: Problem | None
    """What ended its last try, until this one gets through."""


class WorkerError(NamedTuple):
    """A try that ended badly, at a clip that will be tried again."""

    task_id: str
    problem: Problem


@dataclass(frozen=True)
class WorkerTotals:
    """What one worker has done since this process started."""

    uploaded: int = 0
    failed: int = 0
    bytes_moved: int = 0
    last_error: WorkerError | None = None


class WorkerView(NamedTuple):
    number: int
    state: WorkerState
    sending: ActiveUpload | None
    problem: Problem | None
    record: WorkerTotals


class ActivityEvent(NamedTuple):
    at: datetime
    event: str
    problem: Problem | None
    title: str
    clips: int
    """More than one where a single command changed many. The title is then the last one's."""


class SystemLoad(NamedTuple):
    cpu_percent: float | None
    """None until there are two readings to compare."""
    memory_used: int
    memory_total: int
    disk_free: int
    disk_total: int


@dataclass(frozen=True)
class WorkerPool:
    wanted: int
    allowed: int
    """Fewer than wanted for a while after YouTube has pushed back."""
    is_stopped: bool = False
    sending: Mapping[int, ActiveUpload] = field(default_factory=dict)
    records: Mapping[int, WorkerTotals] = field(default_factory=dict)
    still_pending: Collection[str] = ()
    """Of the clips whose last try failed."""

    def workers(self) -> list[WorkerView]:
        """One that is no longer wanted stays listed, for what it did."""
        return list(map(self._worker, sorted({*range(1, self.wanted + 1), *self.sending, *self.records})))

    def _worker(self, number: int) -> WorkerView:
        sending, record, problem = self.sending.get(number), self.records.get(number, WorkerTotals()), None
        if sending:
            problem = sending.problem
            state = WorkerState.RECOVERING if problem else WorkerState.BUSY
        elif self.is_stopped or number > self.wanted:
            state = WorkerState.STOPPED
        elif record.last_error and record.last_error.task_id in self.still_pending:
            state, problem = WorkerState.RECOVERING, record.last_error.problem
        else:
            state = WorkerState.RECOVERING if number > self.allowed else WorkerState.IDLE
        return WorkerView(number, state, sending, problem, record)


class LiveStatus(NamedTuple):
    """What changes by the second."""

    workers: Sequence[WorkerView]
    speeds: Sequence[float]
    """Bytes a second in each step, the oldest first."""
    machine: SystemLoad | None

    @property
    def is_sending(self) -> bool:
        return any(worker.sending for worker in self.workers)

    @property
    def speed_bps(self) -> float:
        return self.speeds[-1] if self.is_sending else 0
