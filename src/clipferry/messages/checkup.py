"""The check-up, the upkeep of what is stored about channels, and the first run."""

from clipferry.messages.commands import Command


class CheckUp(Command):
    """Answers with `findings`. A channel that passes has its hold lifted and its facts refreshed."""

    TYPE = "command.account.check_up"


class RefreshChannels(Command):
    """Fetches old facts about channels again, and deletes those that are too old to keep."""

    TYPE = "command.account.refresh"


class EndWelcome(Command):
    """The first-run guide was finished or skipped."""

    TYPE = "command.welcome.end"
