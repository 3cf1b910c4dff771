"""What a team refuses, and why a clip waits for someone."""

from clipferry.domain.problems import error, warning

NOT_ALLOWED = error(
    "not_allowed", "Your role in the team does not allow this.", "Ask a manager or an owner of the channel."
)
CODE_SPENT = error(
    "join_code_spent",
    "This join code has been used, has run out or was withdrawn.",
    "Ask an owner of the team for a new one.",
)
BAD_NAME = error(
    "bad_member_name", "A member's name needs 1 to 60 characters, on one line.", "Type another name."
)
NAME_TAKEN = error(
    "member_name_taken",
    "The team has a member called “{name}” already.",
    "Use another name, or remove that member first.",
)
UNKNOWN_MEMBER = error(
    "unknown_member", "The team has no member called “{name}”.", "Check the name in the list of members."
)
WHICH_CHANNELS = error(
    "which_channels",
    "A role needs the ids of the channels that it is for.",
    "Choose one channel or more, or all channels.",
)
LAST_OWNER = error(
    "last_owner",
    "“{name}” is the last owner of the whole team.",
    "Make someone else an owner of all channels first, and let them join.",
)
ON_EVERY_CHANNEL = error(
    "role_on_every_channel",
    "“{name}” has a higher role on all channels.",
    "Change the role for all channels first.",
)
REMOVE_SELF = error("remove_self", "You cannot remove yourself.", "Leave the team instead.")
CANNOT_ASSIGN = error(
    "cannot_assign",
    "“{name}” cannot work on this clip's channel.",
    "Choose someone else, or give them a role on the channel.",
)
UNREADABLE_CLIP = error(
    "unreadable_clip",
    "What the team's database holds about “{file}” was changed outside Clipferry, and cannot be read.",
    "Cancel the clip, then add its folder again.",
)
AWAITS_APPROVAL = warning(
    "awaits_approval",
    "Clips are waiting for approval.",
    "A manager or an owner of the channel can approve them.",
)
CHANGED_SINCE_APPROVAL = warning(
    "changed_since_approval",
    "{file} has changed since the clip was approved, so the clip was not published.",
    "A manager or an owner of the channel must look at the file, and approve the clip again.",
)
FILE_NOT_APPROVED = error(
    "file_not_approved",
    "{file} has changed since the clip was approved, so its thumbnail or captions were not sent.",
    "Put the approved file back and retry, or add the new one in YouTube Studio.",
)
