"""What can be wrong with the data folder, a setting or a command."""

from clipferry.domain.problems import error, warning

UNKNOWN_SETTING = error(
    "unknown_setting", "There is no setting called “{key}”.", "Did you mean {suggestion}?"
)
BAD_SETTING = error(
    "bad_setting", "“{value}” is not a value for {key}.", "It takes values such as: {allowed}."
)

CANNOT_WRITE = error(
    "cannot_write",
    "Nothing can be saved in {folder}: the disk is full or read-only. Uploads have stopped; nothing is lost.",
    "Free some space on that disk.",
)
DATA_TOO_NEW = error(
    "data_too_new", "{file} was written by a newer Clipferry, and is left untouched.", "Update Clipferry."
)
DATA_DAMAGED = error(
    "data_damaged", "{file} is damaged.", "Start Clipferry again: it will go back to its newest backup."
)
DATA_RECOVERED = warning(
    "data_recovered",
    "The queue's file was damaged or missing, so Clipferry went back to its backup of {backup_at}.",
    "Add newer folders again; the channel is checked first. The damaged file is kept in {folder}.",
)
DATA_STARTED_OVER = warning(
    "data_started_over",
    "The queue's file was damaged and has no backup, so the queue is empty.",
    "Add your folders again; the channel is checked first. The damaged file is kept in {folder}.",
)
DATA_RESTORED = warning(
    "data_restored",
    "The queue is back as it was at {backup_at}.",
    "The channel is checked before anything is sent, so no clip is posted twice.",
)
DATA_ROLLED_BACK = warning(
    "data_rolled_back",
    "{file} is older than the one that was last used here. The uploads since then have been put back in it.",
    "Look over the queue, and add newer folders again. The channel is checked before anything is sent.",
)
FOLDER_REPLACED = warning(
    "data_folder_replaced",
    "{folder} is a copy of the data folder that was last used here, and may be older.",
    "Look over the queue, and add newer folders again. The channel is checked before anything is sent.",
)
FOLDER_MOVED = warning(
    "data_folder_moved",
    "The data folder was copied or moved to {folder}. The channel is checked before anything is sent.",
    "Use only one of the two. To share a queue between computers, make a team.",
)
TEAM_FOLDER_COPIED = warning(
    "team_folder_copied",
    "{folder} is a copy of another data folder, so it counts as a new computer in the team.",
    "Choose its shared drives and watched folders again.",
)
PAUSED_BY_RECOVERY = warning(
    "paused_by_recovery",
    "Paused, since it came back from an older copy of the queue. You may have cancelled or changed it.",
    "Check what it says and who may see it, then resume it.",
)
RECOVERY_PAUSE = error(
    "recovery_pause",
    "The queue came back from an older copy, so its clips, edits, comments and watched folders are paused.",
    "Cancel or change what you no longer want, then press Resume all, or run “clipferry resume --all”.",
)
BAD_BACKUP = error("bad_backup", "{file} is not a whole Clipferry backup.", "Choose another backup.")
IN_USE = error(
    "in_use", "Another copy of Clipferry is working the queue.", "Close that copy, then try again."
)
UNKNOWN_COMMAND = error("unknown_command", "Clipferry has no command “{type}”.", "Update Clipferry.")
UNKNOWN_LETTER = error("unknown_letter", "No failed command has the id “{id}”.", "Look at the list again.")
BACKUP_FAILED = warning(
    "backup_failed", "Today's backup could not be written in {folder}.", "Free some space on that disk."
)
NO_DISPLAY = error(
    "no_display", "There is no screen to open the window on.", "See “clipferry --help” for the commands."
)
NO_QT = error(
    "no_qt",
    "The window cannot open, since a library is missing ({error}).",
    "Start Clipferry with “python3 scripts/start.py”, which says how to install it.",
)
