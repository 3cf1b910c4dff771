"""Why an upload waits or stops."""

from clipferry.domain.problems import error, warning
from clipferry.domain.text.translatable import translatable

GOES_ON = translatable("It goes on by itself at {until_at}.")
_RETRIED = translatable("It is tried again by itself, from where it stopped.")
_ONCE_ONLINE = translatable("Uploads go on by themselves as soon as the connection is back.")

QUOTA_SPENT = warning("quota_spent", "Today's uploads are used up (YouTube's daily quota).", GOES_ON)
PACED = warning("paced", "Leaving a gap between uploads, to keep the channel safe.", GOES_ON)
ON_BREAK = warning("on_break", "Taking a short break, to keep the channel safe.", GOES_ON)
STOPPING_MANY = warning(
    "stopping_many",
    "No upload starts while many clips are being stopped.",
    "The other clips go on afterwards.",
)
HOURLY_CAP = warning("hourly_cap", "This hour's uploads are used up (see Pacing in Settings).", GOES_ON)
OUTSIDE_HOURS = warning("outside_hours", "Uploads run only during {hours}.", GOES_ON)
CHANNEL_CAPPED = warning("channel_capped", "YouTube allows this channel no more uploads today.", GOES_ON)

OFFLINE = warning("offline", "There is no connection to YouTube.", _ONCE_ONLINE)
PORTAL = warning(
    "portal",
    "This network answers in YouTube's place, as a hotel's Wi-Fi does before you log in.",
    "Open a browser and log in to the network. Uploads then go on by themselves.",
)
MEND_CERTIFICATE = translatable(
    "Turn off HTTPS scanning in the antivirus, or ask the office's IT to install its certificate. "
    "On public Wi-Fi, log in first. Check this computer's date too."
)
UNTRUSTED_NETWORK = warning(
    "untrusted_network",
    "The connection to YouTube is not trusted. An antivirus or the office's network may be intercepting it.",
    MEND_CERTIFICATE,
)
CONNECTION_LOST = warning("connection_lost", "The connection broke or stalled.", _RETRIED)
SERVER_BUSY = warning("server_busy", "YouTube is having trouble (answer {status}).", _RETRIED)
RATE_LIMITED = warning("rate_limited", "YouTube asked to slow down (answer {status}).", _RETRIED)
NOTHING_KEPT = warning("nothing_kept", "YouTube kept none of what was just sent.", _RETRIED)
SESSION_EXPIRED = warning(
    "session_expired", "YouTube dropped the unfinished upload.", "It is sent again from the start, by itself."
)
REFUSALS_REPEAT = warning(
    "refusals_repeat",
    "YouTube refused {count} requests in a row, so fewer clips are sent at once.",
    "If this goes on, choose Careful pacing in Settings, and look at the channel in YouTube Studio.",
)
OPENING_FORBIDDEN = warning(
    "opening_forbidden", "YouTube refused to begin this upload, and gave no reason.", _RETRIED
)
RETRIED_BY_ITSELF = frozenset(
    kind.code
    for kind in (CONNECTION_LOST, SERVER_BUSY, RATE_LIMITED, NOTHING_KEPT, SESSION_EXPIRED, OPENING_FORBIDDEN)
)
CHANNEL_REFUSES = error(
    "channel_refuses",
    "YouTube refuses every upload to this channel, so its clips are held.",
    "Look for a strike or a restriction in YouTube Studio. Once it is lifted, press Retry.",
)
FOUND_ON_CHANNEL = warning(
    "found_on_channel", "It was on the channel already, and was not sent again.", "Nothing needs doing."
)
GAVE_UP = error(
    "gave_up",
    "{file} made no progress in {tries} tries.",
    "Press Retry once the internet and YouTube are working again.",
)
CRASHED = error(
    "crashed",
    "Clipferry met an error of its own ({error}).",
    "Nothing is lost. Try again, and send us the log file if it repeats.",
)

FILE_AWAY = warning(
    "file_away",
    "{file} cannot be reached in {folder}.",
    "Plug its drive in, or show Clipferry where the folder is now.",
)
FILE_BUSY = warning("file_busy", "{file} is still being written.", "It goes once it has stopped changing.")
FILE_CHANGED = error(
    "file_changed",
    "{file} is no longer the video that was queued.",
    "Add its folder again to upload the new one, and cancel this one.",
)

REFUSED_TITLE = error("refused_title", "YouTube refused the title.", "Edit the title, then press Retry.")
REFUSED_DESCRIPTION = error(
    "refused_description", "YouTube refused the description.", "Edit the description, then press Retry."
)
REFUSED_TAGS = error("refused_tags", "YouTube refused the tags.", "Edit the tags, then press Retry.")
REFUSED_CATEGORY = error(
    "refused_category", "YouTube refused the category.", "Choose another category, then press Retry."
)
REFUSED_TIME = error(
    "refused_time", "YouTube refused the publish time.", "Change the time, then press Retry."
)
REFUSED_PRIVACY = error(
    "refused_privacy", "This channel may not use that privacy.", "Choose another privacy, then press Retry."
)
REFUSED_VIDEO = error(
    "refused_video", "YouTube refused this clip ({reason}).", "Check its details, then press Retry."
)

MAYBE_ARRIVED = error(
    "maybe_arrived",
    "{file} may have reached the channel, but YouTube's answer was lost.",
    "Look for “{title}” in YouTube Studio, then say whether it is there.",
)
MAYBE_UPLOADED = error(
    "maybe_uploaded",
    "A video like “{title}” is on the channel, with no record here. It may be {file}.",
    "Look at it in YouTube Studio, then say whether it is this clip.",
)
CONFIRMING = warning(
    "confirming", "The clip seems to have arrived, and YouTube is processing it.", "It is checked again soon."
)
CANCELLED_LATE = warning(
    "cancelled_late",
    "It was cancelled as its last bytes left, so it may be on the channel.",
    "Clipferry asks YouTube, and marks it as uploaded if it is.",
)

UNKNOWN_TASK = error(
    "unknown_task", "No clip or batch has the id “{id}”.", "See “clipferry tasks” for the ids."
)
NOT_IN_REVIEW = error("not_in_review", "{file} is not waiting for that answer.", "Look at its status again.")
BAD_VIDEO_LINK = error(
    "bad_video_link", "“{link}” is not a link to a YouTube video.", "Copy the link from YouTube Studio."
)
VIDEO_TAKEN = error(
    "video_taken",
    "The video {video_id} belongs to another clip already.",
    "Check the link in YouTube Studio.",
)
TOO_LATE_TO_EDIT = error(
    "too_late_to_edit", "{file} has been sent already.", "Change it in YouTube Studio instead."
)
NOTHING_TO_RELINK = error(
    "nothing_to_relink",
    "{folder} holds none of the clips that are waiting.",
    "Choose the folder that they are in.",
)

IN_DOUBT = frozenset({MAYBE_ARRIVED.code, MAYBE_UPLOADED.code})
