"""What can go wrong with a team."""

from clipferry.domain.problems import error, warning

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
SENT_BACK = warning("sent_back", "Sent back: {note}", "Edit the clip, or retry it to ask for approval again.")
