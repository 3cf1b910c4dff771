"""Commands that queue clips and control them."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from clipferry.bus.command import Command
from clipferry.bus.envelope import Priority, new_id
from clipferry.bus.results import Changed
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value


class RefusedClip(Value):
    file: Path
    problem: Problem
    channel_id: str | None = None


class ClipsQueued(Value):
    queued: list[str]
    """Task ids."""
    repeats: int
    refused: list[RefusedClip]

    def refusals(self) -> dict[tuple[Path, str | None], Problem]:
        """By `PlannedClip.destination`."""
        return {(each.file, each.channel_id): each.problem for each in self.refused}


class StartUpload(Command[ClipsQueued]):
    """Queues the clips that can go, as they were shown. Many are stored in several transactions."""

    TYPE = "command.upload.start"

    task_batch_id: str = Field(default_factory=new_id)
    videos: tuple[PlannedClip, ...]


class Scoped(Command[Changed]):
    PRIORITY = Priority.HIGH

    scope: Literal["all", "batch", "task"]
    target_id: str | None = None

    @model_validator(mode="after")
    def _names_its_target(self) -> Self:
        if (self.scope == "all") != (self.target_id is None):
            raise ValueError("a batch or a task needs a target_id, and only they take one")
        return self


class Pause(Scoped):
    TYPE = "command.upload.pause"


class Resume(Scoped):
    TYPE = "command.upload.resume"


class Cancel(Scoped):
    TYPE = "command.upload.cancel"

    reason: str = ""


class Retry(Command[Changed]):
    """Queues failed or cancelled clips and failed steps again, and ends the wait of a held clip.

    With no ids: all that failed or is held.
    """

    TYPE = "command.task.retry"
    PRIORITY = Priority.HIGH

    task_ids: tuple[str, ...] | None = None
    reset_retry_count: bool = True

    def log_fields(self) -> dict[str, object]:
        return {"clips": len(self.task_ids)} if self.task_ids else {}


TaskAction = Literal["pause", "resume", "cancel", "front", "delete"]


class ActOnTasks(Command[Changed]):
    """Passes over the clips that the action does not fit.

    "front" keeps the order of the ids. "delete" cancels what is unfinished.
    """

    TYPE = "command.task.act"
    PRIORITY = Priority.HIGH

    action: TaskAction
    task_ids: tuple[str, ...]
    holds_uploads: bool = False
    """For a slice of a long pause or cancel: no upload starts until the next slice has had time to come."""

    def log_fields(self) -> dict[str, object]:
        return {"action": self.action, "clips": len(self.task_ids)}


class Review(Command[None]):
    """A person's answer for a clip that may or may not have arrived."""

    TYPE = "command.task.review"
    PRIORITY = Priority.HIGH

    task_id: str
    verdict: Literal["it_is_there", "send_again"]
    video: str | None = None
    """Its link or id, where the person has it."""


class Relink(Command[Changed]):
    """Looks in a folder for the waiting clips, by their content."""

    TYPE = "command.task.relink"

    folder: Path
