"""What can stop an update, and what is said after a crash."""

from clipferry.domain.problems import error, warning
from clipferry.domain.problems.uploads import MEND_CERTIFICATE

OFF = warning(
    "updates_off",
    "Updates are off in this copy of Clipferry.",
    "Get new versions from whoever supplied it to you.",
)
BY_COMMAND = warning(
    "update_by_command",
    "This Clipferry was installed with Python, so it does not update itself.",
    "In the folder that it was installed from, run “{command}”",
)
UNREACHABLE = error(
    "update_unreachable",
    "Clipferry could not reach the place where its updates are kept.",
    "Check the internet connection, and try again later.",
)
UNTRUSTED = error(
    "update_untrusted",
    "The connection for updates is not trusted. An antivirus or the office's network may be intercepting it.",
    MEND_CERTIFICATE,
)
NOT_GENUINE = error(
    "update_not_genuine",
    "The update could not be proved genuine, so nothing was installed.",
    "Try again later. If it happens again, tell whoever supplied Clipferry to you.",
)
EXPIRED = error(
    "update_list_expired",
    "The list of updates is out of date, so it was not used.",
    "Check this computer's date. If it is right, tell whoever supplied Clipferry to you.",
)
CUT_OFF = error(
    "update_cut_off",
    "The download of the update stopped part way.",
    "Try again. It goes on from where it stopped.",
)
DID_NOT_START = error(
    "update_did_not_start",
    "Version {number} does not start on this computer, so you keep the version that you have.",
    "Your queue is untouched. If the disk was full, free some space and check for updates again.",
)
UNDER_WAY = error(
    "update_under_way",
    "Another Clipferry is fetching an update just now.",
    "Wait for it to finish.",
)
IN_USE = error(
    "update_in_use",
    "The update is ready, but another Clipferry is open or uploading.",
    "Quit that one, and update again.",
)
RESTARTED = warning(
    "restarted",
    "Clipferry stopped unexpectedly, and has started again by itself.",
    "Your queue is safe, and uploads go on from where they stopped.",
)
KEEPS_CRASHING = error(
    "keeps_crashing",
    "Clipferry stopped unexpectedly several times in a row, so it no longer starts again by itself.",
    "Your queue is safe, but nothing is being uploaded. Restart the computer and open Clipferry. "
    "If it happens again, save a support file from Help.",
)
