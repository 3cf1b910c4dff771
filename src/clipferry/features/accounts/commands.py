"""Commands that connect, check and disconnect channels."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.bus.envelope import Priority
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value
from clipferry.features.accounts.model import Finding


class CheckupResult(Value):
    findings: list[Finding]
    to_confirm: list[Finding]
    """What YouTube tells no program, so the user is asked. These are not faults."""


class CheckUp(Command[CheckupResult]):
    """Tries what an upload needs. A channel that passes has its hold lifted and its facts refreshed."""

    TYPE = "command.account.check_up"


class ConfirmAdvancedFeatures(Command[None]):
    """The user has seen that the channel has them, so the check-up stops asking."""

    TYPE = "command.account.confirm_advanced_features"

    channel_id: str


class AppSiteWritten(Value):
    folder: Path


class WriteAppSite(Command[AppSiteWritten]):
    """Writes a home page and a privacy policy for the user's Cloud app, in a new folder inside `folder`."""

    TYPE = "command.account.write_app_site"

    folder: Path
    app_name: str
    email: str


class MarkAppPublished(Command[None]):
    """The user's Cloud app has left “Testing”, so a sign-in no longer ends after 7 days."""

    TYPE = "command.account.mark_published"


class RefreshChannels(Command[None]):
    """Fetches old facts about channels again, and deletes those that are too old to keep."""

    TYPE = "command.account.refresh"


class EndWelcome(Command[None]):
    """The first-run guide was finished or skipped."""

    TYPE = "command.welcome.end"


class SetUpClient(Command[None]):
    TYPE = "command.account.setup"

    client_file: Path


class SignedIn(Value):
    channel_id: str
    title: str


class SignIn(Command[SignedIn]):
    """Announces a `SignInUrl`, then waits for the browser."""

    TYPE = "command.account.login"


class AbandonSignIn(Command[None]):
    TYPE = "command.account.abandon_login"
    PRIORITY = Priority.HIGH


class SignedOut(Value):
    problem: Problem | None
    """A warning, where the access could not be revoked."""


class SignOut(Command[SignedOut]):
    TYPE = "command.account.logout"

    channel_id: str
