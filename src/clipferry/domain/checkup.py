"""What the check-up looks at, and what can be concluded from it."""

from datetime import datetime, timedelta
from enum import StrEnum

from clipferry.domain.problems import Problem
from clipferry.domain.text import translatable
from clipferry.domain.value import Value

TESTING_LIFE = timedelta(days=7)
"""Of a sign-in, while the user's Cloud app is in “Testing”."""
REFRESH_AFTER = TESTING_LIFE + timedelta(days=1)
"""Leaves weeks for further tries, and the first refresh shows that a sign-in outlives “Testing”."""
KEEP_FACTS = timedelta(days=30)
"""YouTube's developer policies allow no longer."""


class Check(StrEnum):
    DATA_FOLDER = "data_folder"
    CLIENT = "client"
    API = "api"
    SIGN_IN = "sign_in"
    LAST_SIGN_IN = "last_sign_in"
    LIFETIME = "lifetime"
    VERIFIED = "verified"
    CLOCK = "clock"


PASSED = {
    Check.CLIENT: translatable("Your client file is saved, and can be unlocked."),
    Check.API: translatable("YouTube answers, and its API is enabled."),
    Check.SIGN_IN: translatable("Signed in, with permission to upload."),
    Check.VERIFIED: translatable("Verified: thumbnails and long clips are allowed."),
}
"""The other checks can prove only that something is wrong."""


class Finding(Value):
    check: Check
    problem: Problem | None = None
    channel_id: str | None = None
    channel_title: str | None = None


class LoginTimes(Value):
    signed_in_at: datetime | None = None
    fetched_at: datetime | None = None
    """When YouTube last told the channel's facts, so the sign-in worked then."""

    def fit_testing(self, found_dead_at: datetime) -> bool:
        """Whether a dead sign-in may have ended on its 7th day. Google never says why one ended."""
        if not self.signed_in_at or not self.fetched_at:
            return False
        return self.fetched_at <= self.signed_in_at + TESTING_LIFE <= found_dead_at
