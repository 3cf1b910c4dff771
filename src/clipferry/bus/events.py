"""Events from the workers, and changes of state. Losing any of them loses nothing."""

from typing import Literal, Self

from clipferry.bus.envelope import Payload, Priority
from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import Status
from clipferry.domain.topics import Topic
from clipferry.domain.value import Value


class TaskEvent(Payload):
    worker_id: int
    task_id: str


class TaskStarted(TaskEvent):
    TYPE = "event.task.started"


class TaskProgress(TaskEvent):
    TYPE = "event.task.progress"
    PRIORITY = Priority.LOW

    percentage: float
    bytes_uploaded: int
    bytes_total: int
    speed_bps: float
    """Bytes a second."""
    eta_seconds: float | None
    bytes_moved: int = 0
    """In this try, which may have begun half-way."""

    def supersedes(self) -> str:
        return self.task_id


class TaskCompleted(TaskEvent):
    TYPE = "event.task.completed"

    youtube_video_id: str
    youtube_url: str
    duration_seconds: float


class Failure(Value):
    code: str
    details: Problem
    retry_possible: bool


class TaskFailed(TaskEvent):
    """One try ended badly. Where `retry_possible`, the task goes on by itself."""

    TYPE = "event.task.failed"

    error: Failure
    retry_attempt: int


class WorkerBusy(TaskEvent):
    TYPE = "event.worker.busy"


class WorkerIdle(TaskEvent):
    TYPE = "event.worker.idle"

    bytes_moved: int = 0
    """In the try that has just ended."""


class QueueingProgress(Payload):
    """A long Start has stored so many of its clips for good."""

    TYPE = "event.upload.queueing"

    batch_id: str
    queued: int
    total: int

    def supersedes(self) -> str:
        return self.batch_id


class SignInUrl(Payload):
    """The page to open in the browser."""

    TYPE = "event.account.sign_in_url"

    url: str


class StateMessage(Payload):
    def supersedes(self) -> str:
        return self.TYPE


class QueueUpdate(StateMessage):
    """Something stored has changed, here, in another process or on another machine."""

    TYPE = "state.queue.update"

    counts: dict[Status, int]
    changed_ids: tuple[str, ...]
    """The newest few: a screen reads its own page again."""
    topics: frozenset[Topic] = frozenset({Topic.EVERYTHING})

    def replacing(self, waiting: Self) -> Self:
        return self.model_copy(update={"topics": self.topics | waiting.topics})


class SettingsChanged(StateMessage):
    TYPE = "state.settings.update"


class SystemStatus(StateMessage):
    TYPE = "state.system.status"

    role: Literal["idle", "following", "working"]
    """Following: another process holds the lock and runs the workers."""
    workers_busy: int
    workers_allowed: int
    halted_by: Problem | None = None
    """Why nothing can be stored, which is the one problem that the database cannot hold."""
