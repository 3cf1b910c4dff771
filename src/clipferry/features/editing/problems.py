"""What can go wrong with an edit."""

from clipferry.domain.problems import error, warning

BEING_SENT = error(
    "being_sent",
    "{file} may be arriving on YouTube at this moment.",
    "Edit it once it shows as uploaded.",
)
OUT_BEFORE_EDIT = warning(
    "out_before_edit",
    "YouTube publishes this clip at {publish_at}, before there is quota to change it.",
    "If it must not go out as it is, change it in YouTube Studio now.",
)
ALL_AT_ONCE = warning(
    "all_at_once",
    "{count} clips would go public at the same moment.",
    "To spread them, select them and choose “Schedule anew”.",
)
TIMES_SHARED = warning(
    "times_shared",
    "Clips that would go public at the same moment as another on their channel: {count}",
    "Move the later clips too, or choose another number of days.",
)
NOT_READ = warning(
    "edit_not_read",
    "YouTube could not be asked, so this shows the text as Clipferry last knew it.",
    "Each clip is read again before it is changed.",
)
UNKNOWN_EDIT = error("unknown_edit", "No recent edit has the id “{id}”.", "Check the id that “edit” printed.")
NOTHING_TO_UNDO = error(
    "nothing_to_undo", "There is nothing to undo.", "An edit can be undone once, within 30 days."
)
NOT_ON_YOUTUBE = error("not_on_youtube", "{file} is not on YouTube.", "Look at its status again.")
