"""What can be wrong with the OAuth client, a sign-in or a channel."""

from clipferry.domain.problems import error, warning
from clipferry.domain.text.translatable import translatable

_DOWNLOAD = translatable(
    "In Google Cloud, open Clients, create a client of type “Desktop app”, and download its JSON file."
)
_RENEW = translatable("Sign in again for 7 more days, or lift Google's 7-day limit under Channels.")

NO_CLIENT = error(
    "no_client",
    "Clipferry has no client_secret.json yet.",
    "Add yours under Channels.",
)
CLIENT_MISSING = error("client_missing", "There is no file {file}.", "Check its name and its folder.")
PRACTICE_NEEDS_NO_CLIENT = error(
    "practice_needs_no_client",
    "The practice channel needs no client_secret.json.",
    "Leave practice mode first.",
)
CLIENT_UNREADABLE = error("client_unreadable", "{file} cannot be read as a client_secret.json.", _DOWNLOAD)
CLIENT_WRONG_TYPE = error("client_wrong_type", "{file} is not for a desktop app.", _DOWNLOAD)
CLIENT_FOREIGN = error(
    "client_foreign", "{file} would send your sign-in to {host}, not to Google.", _DOWNLOAD
)
CLIENT_DEAD = error("client_dead", "Google no longer accepts your client_secret.json.", _DOWNLOAD)
BAD_API_URL = error(
    "bad_api_url",
    "CLIPFERRY_API_URL is not an address on this computer.",
    "Use one such as http://127.0.0.1:8123, or remove the variable.",
)

SIGN_IN_DENIED = error(
    "sign_in_denied", "Access was not allowed in the browser.", "Sign in again, and allow it."
)
SIGN_IN_ABANDONED = error(
    "sign_in_abandoned", "The sign-in was not finished.", "Sign in again when you are ready."
)
SIGN_IN_FAILED = error("sign_in_failed", "Google did not finish the sign-in ({reason}).", "Sign in again.")
SIGN_IN_OFFLINE = error(
    "sign_in_offline", "Google could not be reached.", "Check the internet connection, then sign in again."
)
QUOTA_EXCEEDED = error("quota_exceeded", "Today's YouTube quota is used up.", "Try again tomorrow.")
PERMISSION_UNTICKED = error(
    "permission_unticked",
    "Clipferry was not given permission to manage YouTube videos.",
    "Sign in again, and tick the box for YouTube.",
)
NO_YOUTUBE_CHANNEL = error(
    "no_youtube_channel",
    "This Google account has no YouTube channel.",
    "Create one at youtube.com, or sign in as the channel's owner or Brand Account.",
)
SIGNED_OUT = warning(
    "signed_out",
    "This channel is signed out, so its clips wait.",
    "Sign in again under Channels.",
)
SIGN_IN_ENDS_SOON = warning("sign_in_ends_soon", "The sign-in of {channel} ends at {end_at}.", _RENEW)
SIGN_IN_ENDED = warning("sign_in_ended", "The sign-in of {channel} ended at {end_at}.", _RENEW)
QUEUE_OUTLASTS_SIGN_IN = warning(
    "queue_outlasts_sign_in", "The sign-in of {channel} ends at {end_at}, before its last clip goes.", _RENEW
)
API_DISABLED = error(
    "api_disabled",
    "The YouTube Data API is not enabled in your Google Cloud project.",
    "Enable it at console.cloud.google.com/apis/library/youtube.googleapis.com.",
)
SUSPENDED = error(
    "channel_suspended",
    "YouTube has suspended or closed this channel, so its clips wait.",
    "See YouTube Studio. They go on once the channel is back.",
)
NOT_REVOKED = warning(
    "not_revoked",
    "The channel is disconnected here, but Google could not be reached to end the access.",
    "Remove Clipferry at myaccount.google.com/permissions.",
)

VAULT_LOCKED = error(
    "vault_locked",
    "The saved sign-ins cannot be unlocked.",
    "Unlock the system's keyring, or set the same CLIPFERRY_PASSPHRASE as before. If the key is lost, "
    "delete the folder {folder} and sign in again.",
)

NEEDS_SIGN_IN = frozenset(
    kind.code for kind in (SIGNED_OUT, PERMISSION_UNTICKED, NO_YOUTUBE_CHANNEL, CLIENT_DEAD)
)
