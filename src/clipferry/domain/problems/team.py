"""What a team refuses, and why a clip waits for someone."""

from clipferry.domain.problems import error, warning

NOT_ALLOWED = error(
    "not_allowed", "Your role in the team does not allow this.", "Ask a manager or an owner of the channel."
)
NO_TEAM = error("no_team", "This computer is not in a team.", "Create a team, or join one with a join code.")
IN_A_TEAM = error("in_a_team", "This computer is in a team already.", "Leave that team first.")
PRACTICE_ALONE = error(
    "practice_alone", "The practice channel cannot be used in a team.", "Leave practice mode first."
)
BAD_CERTIFICATE = error(
    "bad_certificate",
    "“{file}” cannot be read as the server's certificate.",
    "Give the certificate's PEM file as sslrootcert.",
)
WEAK_LOGIN = error(
    "weak_login",
    "This login cannot set up a team.",
    "Use a login that owns the database and has CREATEROLE.",
)
BAD_CODE = error("bad_join_code", "This is not a whole join code.", "Copy all of it, and paste it again.")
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
BAD_NOTE = error(
    "bad_note", "A clip is sent back with a note of 1 to 1,000 characters.", "Say briefly what should change."
)
NOT_AWAITING = error(
    "not_awaiting", "“{file}” is not waiting for approval.", "Look in the queue for what became of it."
)
CHANGED_SINCE_SEEN = error(
    "changed_since_seen", "“{file}” has changed since you looked at it.", "Read it again, then approve it."
)
TOO_LATE_TO_SEND_BACK = error(
    "too_late_to_send_back",
    "“{file}” is no longer waiting to be uploaded, so it cannot be sent back.",
    "Look in the queue for what became of it.",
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
SENT_BACK = warning("sent_back", "Sent back: {note}", "Edit the clip, or retry it to ask for approval again.")
