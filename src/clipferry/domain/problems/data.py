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
