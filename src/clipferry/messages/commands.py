"""Everything that a ViewModel or the command line can ask for. A docstring names the keys of the result."""

from datetime import datetime
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from clipferry.domain.metadata import Privacy
from clipferry.domain.planned import PlannedClip
from clipferry.messages.envelope import Payload, Priority, new_id


class Command(Payload):
    DESTINATION = "orchestrator"


class StartUpload(Command):
    """Queues the clips that can go, as they were shown.

    `queued` (task ids), `repeats` (a count), and `refused` (each with `file` and `problem`).
    """

    TYPE = "command.upload.start"

    task_batch_id: str = Field(default_factory=new_id)
    videos: tuple[PlannedClip, ...]


class Scoped(Command):
    """`changed`: how many tasks it applied to."""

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


class Retry(Command):
    """Queues failed or cancelled clips and failed steps again, and ends the wait of a held clip. `changed`.

    With no ids: all that failed or is held.
    """

    TYPE = "command.task.retry"
    PRIORITY = Priority.HIGH

    task_ids: tuple[str, ...] | None = None
    reset_retry_count: bool = True


TaskAction = Literal["pause", "resume", "cancel", "front", "delete"]


class ActOnTasks(Command):
    """Passes over the clips that the action does not fit. `changed`.

    "front" keeps the order of the ids. "delete" cancels what is unfinished, and also answers `kept`:
    the ids of those that stay because they may be on the channel.
    """

    TYPE = "command.task.act"
    PRIORITY = Priority.HIGH

    action: TaskAction
    task_ids: tuple[str, ...]


class Review(Command):
    """A person's answer for a clip that may or may not have arrived."""

    TYPE = "command.task.review"
    PRIORITY = Priority.HIGH

    task_id: str
    verdict: Literal["it_is_there", "send_again"]
    video: str | None = None
    """Its link or id, where the person has it."""


class EditTask(Command):
    """`EditClips` for one clip. None leaves a field as it is; text may hold variables."""

    TYPE = "command.task.edit"

    task_id: str
    title: str | None = None
    description: str | None = None
    tags: tuple[str, ...] | None = None
    category_id: str | None = None
    privacy: Privacy | None = None
    """Given alone, it also takes a scheduled clip off its schedule."""
    publish_at: datetime | None = None


class Relink(Command):
    """Looks in a folder for the waiting clips, by their content. `changed`."""

    TYPE = "command.task.relink"

    folder: Path


class SetWorkers(Command):
    TYPE = "command.workers.set"
    PRIORITY = Priority.HIGH

    worker_count: int


class SetSettings(Command):
    TYPE = "command.settings.set"

    values: dict[str, Any]


class SetUpClient(Command):
    TYPE = "command.account.setup"

    client_file: Path


class SignIn(Command):
    """Announces a `SignInUrl`, then waits for the browser. `channel_id`, `title`."""

    TYPE = "command.account.login"


class AbandonSignIn(Command):
    TYPE = "command.account.abandon_login"
    PRIORITY = Priority.HIGH


class SignOut(Command):
    """`problem`: a warning where the access could not be revoked, else null."""

    TYPE = "command.account.logout"

    channel_id: str


class BackUp(Command):
    """`file`."""

    TYPE = "command.backup.create"


class Restore(Command):
    TYPE = "command.backup.restore"

    file: Path


class DismissNotice(Command):
    TYPE = "command.notice.dismiss"

    code: str


class SettleDeadLetter(Command):
    TYPE = "command.dead_letter.settle"

    message_id: str
    action: Literal["replay", "discard"]
