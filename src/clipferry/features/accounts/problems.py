"""What only the check-up finds."""

from clipferry.domain.problems import error, warning
from clipferry.domain.text.translatable import translatable

_PUBLISH = translatable("In Google Cloud, open Audience and press Publish app. Then sign in again.")

NOT_CONNECTED = error(
    "not_connected",
    "No channel is connected yet.",
    "Connect one under Channels, as its owner or Brand Account.",
)
UNREACHABLE = error(
    "youtube_unreachable", "YouTube cannot be reached.", "Check the internet connection, then check again."
)
NO_ANSWER = error(
    "check_unanswered", "YouTube did not answer the check ({reason}).", "Check again in a few minutes."
)
UNVERIFIED = warning(
    "channel_unverified",
    "This channel seems not to be verified, so YouTube refuses thumbnails and clips over 15 minutes.",
    "Verify it with a phone number at youtube.com/verify, then check again.",
)
SIGN_IN_ENDS = warning(
    "sign_in_ends",
    "Google will end this sign-in at {end_at}. It does so after 7 days while your app is in “Testing”.",
    _PUBLISH,
)
PERHAPS_TESTING = warning(
    "perhaps_testing",
    "This sign-in was not seen to work past its 7th day. Your app may still be in “Testing”.",
    _PUBLISH,
)
