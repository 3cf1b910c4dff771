"""What only the check-up finds, and what stops the pages for Google from being written."""

from clipferry.domain.problems import error, warning
from clipferry.domain.text.translatable import translatable

_PUBLISH = translatable("Sign in again once a week, or lift Google's 7-day limit under Channels.")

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
ADVANCED_FEATURES_UNCONFIRMED = warning(
    "advanced_features_unconfirmed",
    "Is “Advanced features” enabled? Without it no link can be clicked, and only you can see whether it is.",
    "Open youtube.com/features. If it is not enabled, verify your phone number there, and then send a short "
    "video of yourself or your ID, or wait until the channel has a history. "
    "Links under Shorts are never clickable.",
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
NO_APP_NAME = error("no_app_name", "The app has no name.", "Type the name that you gave it at Google.")
BAD_CONTACT_EMAIL = error(
    "bad_contact_email", "“{value}” is not an email address.", "Type one such as name@example.com."
)
