"""What the check-up looks at, and what can be concluded from it."""

from datetime import timedelta
from enum import StrEnum

from clipferry.domain.channel import TESTING_LIFE
from clipferry.domain.problems import Problem
from clipferry.domain.text.translatable import translatable
from clipferry.domain.value import Value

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
    ADVANCED_FEATURES = "advanced_features"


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
