"""What can go wrong with changing clips."""

from clipferry.domain.problems import error, warning
from clipferry.domain.problems.uploads import GOES_ON

NOTHING_ASKED = error("nothing_asked", "The edit changes nothing.", "Say what to change, such as the title.")
NOTHING_TO_FIND = error("nothing_to_find", "The text to find is empty.", "Type the text to be replaced.")
UNKNOWN_CHOICE = error("unknown_choice", "“{value}” is not a choice for “{key}”.", "Use one of: {known}.")
UNKNOWN_CATEGORY = error("unknown_category", "There is no category “{category}”.", "Use one of: {known}.")
PLAYLIST_NAME_TOO_LONG = error(
    "playlist_name_too_long", "The playlist's name is over {limit} characters.", "Choose a shorter name."
)
ALREADY_PUBLIC = error(
    "already_public",
    "This clip is public already, so YouTube gives it no publish time.",
    "Change its privacy instead, or leave it as it is.",
)
TIME_GONE = error(
    "edit_time_gone",
    "The new time, {publish_at}, has passed, so the clip was left as it is.",
    "Choose a later time, or make the clip public yourself.",
)
NO_TIME_TO_SHIFT = error(
    "no_time_to_shift", "This clip has no publish time to move.", "Give it a publish time first."
)
TIME_AND_SHIFT = error(
    "time_and_shift", "The edit gives both a publish time and days to move by.", "Keep only one of them."
)
BAD_SHIFT = error(
    "bad_shift",
    "Clips cannot be moved by {days} days.",
    "Give from 1 to {limit} days, with a minus sign for earlier.",
)
EDIT_FAILED = error(
    "edit_failed",
    "The clip could not be changed on YouTube ({reason}).",
    "Press Retry, edit it again, or change it in YouTube Studio.",
)
EDITS_WAIT = warning("edits_wait", "Today's quota for changing clips on YouTube is used up.", GOES_ON)
WILL_GO_PUBLIC = warning(
    "will_go_public",
    "This clip was not public, and with this time it becomes public at {publish_at}.",
    "Undo the edit if it should stay hidden.",
)
STUDIO_TEXT_KEPT = warning(
    "studio_text_kept",
    "Text that was rewritten in YouTube Studio was left as it is.",
    "Check the price and the date in it yourself.",
)
CHANGED_SINCE = warning(
    "changed_since",
    "Something was changed again after that edit, and was left as it is.",
    "Edit the clip if it should go back too.",
)
TIME_NOT_RESTORED = warning(
    "time_not_restored",
    "The earlier publish time, {publish_at}, can no longer be used.",
    "The clip is private. Give it a new time, or make it public yourself.",
)
DELETED = warning(
    "deleted",
    "You deleted this clip from YouTube.",
    "It is not uploaded again, unless you add it and choose to upload it again.",
)
