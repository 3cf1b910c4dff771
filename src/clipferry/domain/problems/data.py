"""What can be wrong with the data folder, a setting or a command."""

from clipferry.domain.problems import ProblemKind, error, warning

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
    "The queue's file, clipferry.db, was damaged or missing, so it went back to its backup of {backup_at}.",
    "Add newer folders again; the channel is checked first. The damaged file is kept in {folder}.",
)
DATA_STARTED_OVER = warning(
    "data_started_over",
    "The queue's file, clipferry.db, was damaged and has no backup, so the queue is empty.",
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
    "Paused, since it comes from a copy of the queue. You may have cancelled or changed it since.",
    "Check what it says and who may see it, then resume it.",
)
RECOVERY_PAUSE = error(
    "recovery_pause",
    "This queue is a copy that may be out of date, so clips, edits, comments and watched folders are paused.",
    "Cancel or change what you no longer want, then press Resume all.",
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


def _settings_fault(code: str, cause: str) -> tuple[ProblemKind, ProblemKind]:
    """The kind for when there is a last good copy, and the one for when there is none."""
    cause += " Nothing is planned or sent until it is mended."
    return (
        error(code, cause, "Correct it, or go back to the last good settings."),
        error(f"{code}_no_copy", cause, "Correct it, or go back to the defaults and check every setting."),
    )


SETTINGS_UNREADABLE, SETTINGS_UNREADABLE_NO_COPY = _settings_fault(
    "settings_unreadable", "{file} cannot be opened: it is locked, or you may not read it."
)
SETTINGS_DAMAGED, SETTINGS_DAMAGED_NO_COPY = _settings_fault(
    "settings_damaged", "{file} has a stray or missing comma, quote, bracket or letter near line {line}."
)
SETTING_INVALID, SETTING_INVALID_NO_COPY = _settings_fault(
    "setting_invalid", "{file} has an invalid value for {key}."
)
SETTING_MISSPELT, SETTING_MISSPELT_NO_COPY = _settings_fault(
    "setting_misspelt", "{file} holds “{key}”, which seems to mean {suggestion}."
)
NO_GOOD_SETTINGS = error(
    "no_good_settings", "There is no good copy of the settings.", "Go back to the defaults."
)
SETTING_IGNORED = warning(
    "setting_ignored",
    "{file} holds “{key}”, which is no setting and has no effect.",
    "Correct its spelling, or remove it.",
)
CLIP_RECORD_DAMAGED = error(
    "clip_record_damaged",
    "What clipferry.db holds about {file} is damaged, so nothing more is sent for this clip.",
    "If it is not uploaded yet, add its folder again. If it is, finish it in YouTube Studio.",
)
RECORD_DAMAGED = error(
    "record_damaged",
    "A record in {file} is damaged.",
    "Restore a backup. Or quit, and move that file away: Clipferry then goes back to its newest backup.",
)
BACKUP_DAMAGED = warning(
    "backup_damaged", "The backup {file} is damaged.", "Delete it, and make a new backup."
)
FILE_REBUILT = warning(
    "file_rebuilt",
    "{file} was damaged or incomplete, and has been written again.",
    "Nothing is lost. If it happens again, have the disk checked.",
)
SPARE_FILE_DAMAGED = warning(
    "spare_file_damaged", "{file} is damaged, and is not used.", "Delete it. Clipferry works without it."
)
CLIENT_DAMAGED = error(
    "client_damaged",
    "The saved client file, {file}, is damaged.",
    "Choose your client file again under Channels, or with “clipferry account setup”.",
)
SIGN_IN_DAMAGED = error(
    "sign_in_damaged", "A saved sign-in, {file}, is damaged.", "Sign in to that channel again."
)
TEAM_LOGIN_DAMAGED = error(
    "team_login_damaged",
    "This computer's login to its team, {file}, is damaged.",
    "Delete {marker}, then join the team again.",
)
SECRET_DAMAGED = error(
    "secret_damaged",
    "A saved token or webhook, {file}, is damaged.",
    "Delete that file. Then make a new token, or add the webhook again.",
)
VAULT_KEY_DAMAGED = error(
    "vault_key_damaged",
    "{file} is damaged, so the saved sign-ins cannot be unlocked.",
    "Delete the folder {folder}, and sign in again. The queue is kept.",
)
DISK_FULL = error("disk_full", "The disk is full.", "Free some space on that disk.")

RESTORABLE_SETTINGS = frozenset(
    kind.code for kind in (SETTINGS_UNREADABLE, SETTINGS_DAMAGED, SETTING_INVALID, SETTING_MISSPELT)
)
UNUSABLE_SETTINGS = RESTORABLE_SETTINGS | {f"{code}_no_copy" for code in RESTORABLE_SETTINGS}
