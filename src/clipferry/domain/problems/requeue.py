"""What the seller is told on adding a clip that was queued or sent before."""

from clipferry.domain.problems import error, warning
from clipferry.domain.problems.uploads import GOES_ON

KEEPS_QUEUED_DETAILS = warning(
    "keeps_queued_details",
    "It keeps the title and privacy that it has in the queue, which differ from this import's.",
    "To change them, edit the clip in the queue.",
)
ALREADY_SENT_AGAIN = warning(
    "already_sent_again",
    "{file} has just been uploaded again, and the rest of that upload is not finished.",
    "The rest is finished first. For one more copy, ask again after that.",
)
CHANGED_SINCE_PREVIEW = error(
    "changed_since_preview",
    "While {file} was on screen, it was queued, uploaded or cancelled elsewhere.",
    "Look at its preview again, then start again.",
)
EARLIER_TRY_UNSETTLED = warning(
    "earlier_try_unsettled",
    "An earlier try may have put this clip on the channel as “{title}”.",
    "Clipferry asks YouTube first. If the video is there, it is edited and not sent twice.",
)
SETTLING_EARLIER_TRY = warning(
    "settling_earlier_try", "Making sure that an earlier try did not reach the channel.", GOES_ON
)
ARRIVED_EARLIER = warning(
    "arrived_earlier",
    "An earlier try had already put this clip on the channel as “{title}”.",
    "Clipferry gives that video the text and privacy that you chose since.",
)
ARRIVED_EARLIER_DIFFERS = warning(
    "arrived_earlier_differs",
    "An earlier try had already put this clip on the channel as “{title}”, and not all of it can be changed.",
    "Check its visibility, and settings such as made for kids, in YouTube Studio.",
)
