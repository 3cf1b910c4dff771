"""What can go wrong with a watched folder, or with matching."""

from clipferry.domain.problems import error, warning
from clipferry.domain.text.translatable import translatable

NOT_A_FOLDER = error(
    "watch_not_a_folder", "There is no folder at {path}.", "Choose the folder that holds your products."
)
OVERLAPS = error(
    "watch_overlaps",
    "{path} overlaps {other}, which is watched already.",
    "Watch only the outer one: the folders inside it are watched too.",
)
NOT_WATCHED = error("not_watched", "{path} is not a watched folder.", "Look at the list of watched folders.")
FOLDER_AWAY = warning(
    "watched_folder_away",
    "The watched folder {path} cannot be reached.",
    "Plug its drive in. Watching goes on by itself.",
)
CLIP_STUCK = warning(
    "watched_clip_stuck",
    "{file} is in a watched folder, but was not queued.",
    "See why under Products, Watched folders.",
)
CLIP_REPLACED = warning(
    "watched_clip_replaced",
    "{file} has taken the place of an earlier clip, so it may be the same clip again.",
    "If it is a new clip, give it a new name.",
)
CLIP_PASSED_OVER = warning(
    "watched_clip_passed_over",
    "{file} was in the folder before Clipferry could read its type, so it is not sent by itself.",
    "To upload it, add it on the Upload screen.",
)
CLIP_UNFILLED = warning(
    "watched_clip_unfilled",
    "{file} ends in blank space, as a copy that has not finished does.",
    "Let the copy finish. If the clip is whole, add it on the Upload screen.",
)
CHANNEL_NOT_READ = error(
    "channel_not_read",
    "The channel's uploads could not be read from YouTube.",
    "Check your internet connection, and compare again.",
)
_COMPARE = translatable(
    "Compare the folders with the channel and mark what is there, so that nothing is posted twice."
)
SEEMS_UPLOADED = warning(
    "seems_uploaded", "This clip seems to be on the channel already, as “{title}”.", _COMPARE
)
CHANNEL_HAS_CLIPS = warning(
    "channel_has_clips", "The channel seems to have {count} of these clips already.", _COMPARE
)
CHANNEL_NOT_COMPARED = warning(
    "channel_not_compared",
    "YouTube could not be asked whether the channel has these clips already.",
    "If you have posted any of them before, compare the folders with the channel first.",
)
