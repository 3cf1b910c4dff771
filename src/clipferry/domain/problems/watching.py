"""What can be wrong with a watched folder, or with comparing folders and a channel."""

from clipferry.domain.problems import warning
from clipferry.domain.text.length import translatable

_COMPARE = translatable(
    "Compare the folders with the channel and mark what is there, so that nothing is posted twice."
)
SEEMS_UPLOADED = warning(
    "seems_uploaded", "This clip seems to be on the channel already, as “{title}”.", _COMPARE
)
CHANNEL_HAS_CLIPS = warning(
    "channel_has_clips", "The channel seems to have {count} of these clips already.", _COMPARE
)
CHANNEL_NOT_COMPARED = warning(
    "channel_not_compared",
    "YouTube could not be asked whether the channel has these clips already.",
    "If you have posted any of them before, compare the folders with the channel first.",
)
