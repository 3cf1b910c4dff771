"""What adding a clip does when the same content was queued for the same channel before.

The plan asks `decide` for the preview and `check`, and `enqueue` asks it again inside its transaction.
"""

from collections.abc import Iterable, Set
from enum import Enum, auto
from typing import NamedTuple

from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.clips.playlist_privacy import final_privacy
from clipferry.domain.planning.planned import Earlier
from clipferry.domain.problems import ProblemKind, requeue
from clipferry.domain.problems.plans import ALREADY_QUEUED, ALREADY_UPLOADED
from clipferry.domain.queue.tasks import UNFINISHED, Status


class RequeueAction(Enum):
    ADD = auto()
    """A new task, as planned."""
    REPLACE = auto()
    """The earlier task, which failed or was cancelled, starts anew as planned."""
    CHANGE_PRIVACY = auto()
    """The earlier task goes on with its own text, and the privacy that was asked for."""
    KEEP = auto()
    """The earlier task or video stays as it is."""


class Decision(NamedTuple):
    action: RequeueAction
    earlier: Earlier | None = None
    reason: ProblemKind | None = None
    """Why no new upload follows."""
    metadata: Metadata | None = None
    """What the clip has on the channel in the end, where that is not what was planned."""

    @property
    def is_repeat(self) -> bool:
        return self.action not in (RequeueAction.ADD, RequeueAction.REPLACE)


_NEW = Decision(RequeueAction.ADD)


def decide(
    earlier: Earlier | None, *, again: bool, open_runs: Set[str], privacy: Privacy | None = None
) -> Decision:
    """`again` asks for another copy of an uploaded clip, and `privacy` is for one that is queued."""
    if earlier is None:
        return _NEW
    if again and earlier.abandoned_copy:
        earlier = earlier.abandoned_copy
    if earlier.status.can_be_replaced:
        return Decision(RequeueAction.REPLACE, earlier)
    if earlier.status is Status.COMPLETED:
        if not again:
            return Decision(RequeueAction.KEEP, earlier, ALREADY_UPLOADED, earlier.metadata)
        if earlier.again_run in open_runs:
            return Decision(RequeueAction.KEEP, earlier, requeue.ALREADY_SENT_AGAIN, earlier.metadata)
        return Decision(RequeueAction.ADD, earlier)
    queued = earlier.metadata
    if privacy and queued and earlier.status in UNFINISHED and privacy != final_privacy(queued):
        changed = queued.model_copy(update={"privacy": privacy, "publish_at": None})
        return Decision(RequeueAction.CHANGE_PRIVACY, earlier, ALREADY_QUEUED, changed)
    return Decision(RequeueAction.KEEP, earlier, ALREADY_QUEUED, queued)


def open_again_runs(asked_again: Iterable[Earlier | None]) -> set[str]:
    """The runs of "upload again" that these clips have left unfinished. Asking again finishes them."""
    latest = (earlier.abandoned_copy or earlier for earlier in asked_again if earlier)
    return {
        task.again_run
        for task in latest
        if task.again_run
        and task.status is not Status.CANCELLED
        and (task.status is not Status.COMPLETED or task.has_steps_due)
    }
