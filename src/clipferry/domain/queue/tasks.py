"""A task is one clip on its way to one channel."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value


class Status(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    PAUSED = "paused"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"
    NEEDS_REVIEW = "needs_review"
    AWAITING_APPROVAL = "awaiting_approval"
    """Only in a team: an editor has queued or changed it, or a manager has sent it back."""

    @property
    def can_be_replaced(self) -> bool:
        """Whether adding the same clip again queues it anew."""
        return self in (Status.FAILED, Status.CANCELLED)


UNDER_WAY = frozenset({Status.PENDING, Status.ACTIVE})
UNFINISHED = UNDER_WAY | {Status.PAUSED, Status.AWAITING_APPROVAL}
NEEDS_PERSON = frozenset({Status.FAILED, Status.NEEDS_REVIEW})
FINISHED = frozenset({Status.COMPLETED, Status.CANCELLED})

CAN_PAUSE = UNDER_WAY
CAN_RESUME = frozenset({Status.PAUSED})
CAN_CANCEL = UNFINISHED | NEEDS_PERSON
CAN_RETRY = frozenset({Status.FAILED, Status.CANCELLED})
CAN_GO_FIRST = frozenset({Status.PENDING, Status.PAUSED})


class StepKind(StrEnum):
    """What is done for a clip after its bytes, in this order."""

    CONFIRM = "confirm"
    """Finds out whether a clip that was stopped in doubt has arrived after all."""
    READ_BACK = "read_back"
    THUMBNAIL = "thumbnail"
    PLAYLIST = "playlist"
    CAPTIONS = "captions"
    COMMENT = "comment"
    EDIT = "edit"
    """Changes or deletes the video, whenever the user asks."""


REPLACEMENT = 1
"""The part of a thumbnail step that was asked for after the upload."""


class StepStatus(StrEnum):
    PENDING = "pending"
    WATCHING = "watching"
    """It waits for YouTube, which is no reason to keep `run` alive."""
    DONE = "done"
    FAILED = "failed"


class StepView(Value):
    kind: StepKind
    status: StepStatus
    not_before: datetime | None = None


class TaskView(Value):
    """A task as the user sees it, with every wait that holds it."""

    id: str
    batch_id: str
    file: Path
    channel_id: str
    product_name: str
    video_number: int
    kind: Kind
    metadata: Metadata
    status: Status
    bytes_sent: int
    bytes_total: int
    speed_bps: float
    """Bytes a second."""
    video_id: str | None
    not_before: datetime | None
    problems: tuple[Problem, ...]
    steps: tuple[StepView, ...]
    is_at_front: bool = False
    is_deleted: bool = False
    short_name: str = ""
    """Of its product, for where there is little room."""

    @property
    def eta_seconds(self) -> float | None:
        return (self.bytes_total - self.bytes_sent) / self.speed_bps if self.speed_bps else None
