"""What a team does together. Whatever carries a password is a method of the desk, and never a message.

The commands about clips answer `changed` (a count) and `refused` (each with `task_id`, `file` and `problem`).
"""

from clipferry.domain.team import Role
from clipferry.messages.commands import Command


class Approve(Command):
    TYPE = "command.team.approve"

    marks: dict[str, str]
    """By task id: the `Submission.mark` that was shown. A clip that has changed since is refused."""


class SendBack(Command):
    """Also takes back an approval, while the clip's last block has not left."""

    TYPE = "command.team.send_back"

    task_ids: tuple[str, ...]
    note: str


class Assign(Command):
    TYPE = "command.team.assign"

    task_ids: tuple[str, ...]
    name: str | None
    """None: to nobody."""


class SetRole(Command):
    TYPE = "command.team.set_role"

    name: str
    role: Role | None
    """None takes these channels away."""
    channel_ids: tuple[str, ...]


class RemoveMember(Command):
    TYPE = "command.team.remove"

    name: str
