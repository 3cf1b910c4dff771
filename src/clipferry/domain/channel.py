from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from pydantic import Field

from clipferry.domain.problems import Problem, accounts, plans
from clipferry.domain.value import Value


class Channel(Value):
    id: str
    title: str
    uploads_playlist: str = ""
    allows_long_videos: bool = True
    signed_in: bool = True


def find_channel(connected: Iterable[Channel], wanted: str | None) -> Channel | None:
    """The channel with that id or title, or the only channel if none is named. It is never guessed."""
    found = [channel for channel in connected if wanted in (None, channel.id, channel.title)]
    return found[0] if len(found) == 1 else None


def channel_problem(connected: Sequence[Channel], wanted: str | None) -> Problem:
    """Why `find_channel` found none."""
    if not connected:
        return plans.NO_CHANNEL()
    if any(find_channel([channel], wanted) for channel in connected):
        return plans.CHANNEL_NOT_CHOSEN()
    return plans.UNKNOWN_CHANNEL(channel=wanted or "")


class OAuthClient(Value):
    """The user's own client, from their `client_secret.json`."""

    client_id: str = Field(min_length=1)
    client_secret: str = Field(min_length=1, repr=False)
    auth_uri: str
    token_uri: str
    project_id: str = ""

    @property
    def project(self) -> str:
        """Whose quota it spends. A client id starts with its project's number."""
        return self.project_id or self.client_id.partition("-")[0]


TESTING_LIFE = timedelta(days=7)
"""Of a sign-in, while the user's Cloud app is in “Testing”."""


class SignInEnd(Value):
    at: datetime
    is_certain: bool
    """Google stated it. Otherwise it holds only while the app is in “Testing”."""

    def warning(self, channel: Channel, now: datetime) -> Problem | None:
        """From a day ahead."""
        if now < self.at:
            is_near = self.at - now <= timedelta(days=1)
            return accounts.SIGN_IN_ENDS_SOON(channel=channel.title, end_at=self.at) if is_near else None
        has_ended = self.is_certain or not channel.signed_in
        return accounts.SIGN_IN_ENDED(channel=channel.title, end_at=self.at) if has_ended else None


class LoginTimes(Value):
    signed_in_at: datetime | None = None
    fetched_at: datetime | None = None
    """When YouTube last told the channel's facts, so the sign-in worked then."""

    def fit_testing(self, found_dead_at: datetime) -> bool:
        """Whether a dead sign-in may have ended on its 7th day. Google never says why one ended."""
        if not self.signed_in_at or not self.fetched_at:
            return False
        return self.fetched_at <= self.signed_in_at + TESTING_LIFE <= found_dead_at
