"""What can be wrong with reports."""

from clipferry.domain.problems import error

NO_FOLDER = error(
    "report_folder_missing",
    "The report cannot be saved as {file}, because that folder does not exist.",
    "Make the folder, or choose another one.",
)
NO_ROOM = error(
    "report_no_room",
    "The report cannot be saved as {file}, because the disk is full.",
    "Free some space, or choose another disk.",
)
NOT_WRITTEN = error(
    "report_not_written",
    "The report cannot be saved as {file}: it is in use, read-only, or no name for a file.",
    "Close it in Excel or your PDF reader, or choose another name or folder.",
)
UNKNOWN_FORMAT = error(
    "report_format", "A report cannot be saved as “{file}”.", "End the file's name with .csv or .pdf."
)
