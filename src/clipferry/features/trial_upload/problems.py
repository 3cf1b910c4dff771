"""What a trial upload finds."""

from clipferry.domain.problems import error, warning
from clipferry.domain.text.translatable import translatable

_SEND_REPORT = translatable(
    "Try again in a few minutes. If it happens again, send the trial's report to whoever helps you."
)

ALREADY_RUNNING = error("trial_running", "A trial upload is already running.", "Wait until it is done.")
NO_QUOTA = error(
    "trial_no_quota", "Too little of today's quota is left for a trial upload.", "Try again after {reset_at}."
)
NO_CLIP = error(
    "trial_no_clip", "The trial clip could not be made on this computer.", "Install Clipferry again."
)
OFFLINE = error(
    "trial_offline",
    "The connection to YouTube broke.",
    "Check the internet connection, then try again.",
)
REFUSED = error("trial_refused", "YouTube did not do this step ({reason}).", _SEND_REPORT)
DIFFERS = error("trial_differs", "YouTube did not keep what was sent ({key}).", _SEND_REPORT)
NO_THUMBNAIL = warning(
    "trial_no_thumbnail",
    "Uploads work, but this channel may not set its own thumbnails.",
    "Verify it with a phone number at youtube.com/verify, then check again.",
)
NOT_DELETED = warning(
    "trial_not_deleted",
    "The private clip “{title}” may still be on your channel.",
    "Clipferry keeps trying to delete it. You can also delete it in YouTube Studio.",
)
