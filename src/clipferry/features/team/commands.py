"""Commands about approvals, roles and shared drives. None carries a password, since commands are stored."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.bus.results import RefusedTask
from clipferry.domain.roles import Role
from clipferry.domain.value import Value


class SetDrive(Command[None]):
    """Says where a team's shared drive is on this computer. With no folder, forgets that."""

    TYPE = "command.drive.set"

    name: str
    folder: Path | None


class ApprovalResult(Value):
    changed: int
    refused: list[RefusedTask]


class Approve(Command[ApprovalResult]):
    TYPE = "command.team.approve"

    marks: dict[str, str]
    """By task id: the `Submission.mark` that was shown. A clip that has changed since is refused."""


class SendBack(Command[ApprovalResult]):
    """Also takes back an approval, while the clip's last block has not left."""

    TYPE = "command.team.send_back"

    task_ids: tuple[str, ...]
    note: str


class Assign(Command[ApprovalResult]):
    TYPE = "command.team.assign"

    task_ids: tuple[str, ...]
    name: str | None
    """None: to nobody."""


class SetRole(Command[None]):
    TYPE = "command.team.set_role"

    name: str
    role: Role | None
    """None takes these channels away."""
    channel_ids: tuple[str, ...]


class RemoveMember(Command[None]):
    TYPE = "command.team.remove"

    name: str
