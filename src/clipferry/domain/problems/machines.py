"""Why none of a team's computers takes a clip."""

from clipferry.domain.problems import error, warning

NOBODY_SIGNED_IN = warning(
    "nobody_signed_in",
    "No computer that is signed in to this channel is running, so its clips wait.",
    "Open Clipferry on one, or have an owner or manager sign in under Channels.",
)
DRIVE_UNKNOWN = warning(
    "drive_unknown",
    "{file} is on the shared drive “{drive}”, which the computer that would upload it does not know.",
    "On that computer, say under Team where this drive is.",
)
BAD_DRIVE_NAME = error(
    "bad_drive_name",
    "“{name}” cannot be a drive's name.",
    "Use 1 to 40 characters, with no slash or colon.",
)
DRIVE_MISSING = error(
    "drive_missing", "There is no folder {folder}.", "Connect the shared drive, then choose its folder again."
)
DRIVES_NEED_TEAM = error(
    "drives_need_team", "Only a team gives names to its shared drives.", "Join a team first."
)
