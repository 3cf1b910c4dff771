"""Commands that connect, check and disconnect channels."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.bus.envelope import Priority


class CheckUp(Command):
    """Answers with `findings`. A channel that passes has its hold lifted and its facts refreshed."""

    TYPE = "command.account.check_up"


class RefreshChannels(Command):
    """Fetches old facts about channels again, and deletes those that are too old to keep."""

    TYPE = "command.account.refresh"


class EndWelcome(Command):
    """The first-run guide was finished or skipped."""

    TYPE = "command.welcome.end"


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
