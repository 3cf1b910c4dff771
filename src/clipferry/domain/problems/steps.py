"""What can go wrong after the bytes have arrived. None of it undoes the upload."""

from clipferry.domain.problems import error, warning
from clipferry.domain.problems.uploads import GOES_ON
from clipferry.domain.text.translatable import translatable

_BY_HAND = translatable("The clip is uploaded. Press Retry, or do this in YouTube Studio.")

UNITS_SPENT = warning(
    "units_spent", "Today's quota for thumbnails, playlists and captions is used up.", GOES_ON
)
THUMBNAILS_PAUSED = warning("thumbnails_paused", "YouTube allows no more thumbnails for now.", GOES_ON)
PLAYLISTS_PAUSED = warning("playlists_paused", "YouTube allows no more new playlists today.", GOES_ON)
VIDEO_NOT_SHOWN = warning("video_not_shown", "YouTube does not show the new video yet.", GOES_ON)
STILL_PROCESSING = warning(
    "still_processing",
    "YouTube has been processing this clip since {since_at}, which is far longer than usual.",
    "Look at it in YouTube Studio. If it is stuck, delete it there and upload it again.",
)

FORCED_PRIVATE = error(
    "forced_private",
    "YouTube made this clip private, though it was not sent so.",
    "Open it in YouTube Studio to see why, and change its visibility there.",
)
REJECTED = error(
    "rejected",
    "YouTube rejected this clip after the upload ({reason}).",
    "See the details in YouTube Studio.",
)
PROCESSING_FAILED = error(
    "processing_failed",
    "YouTube could not process this clip ({reason}).",
    "Export it again as an MP4 (H.264), and add its folder again.",
)
VIDEO_GONE = error(
    "video_gone",
    "This clip is no longer on the channel.",
    "If it was not deleted on purpose, upload it again.",
)

THUMBNAILS_FORBIDDEN = error(
    "thumbnails_forbidden",
    "This channel may not set its own thumbnails.",
    "Verify the channel at youtube.com/verify, then press Retry.",
)
PLAYLIST_MISSING = error(
    "playlist_missing",
    "The channel has no playlist “{playlist}”.",
    "Make it in YouTube Studio, then press Retry.",
)
PLAYLIST_LESS_VISIBLE = warning(
    "playlist_less_visible",
    "The playlist “{playlist}” is more private than this clip, so viewers will not find the clip there.",
    "Change the playlist's visibility in YouTube Studio.",
)
PLAYLIST_MORE_VISIBLE = warning(
    "playlist_more_visible",
    "The playlist “{playlist}” is more public than this clip. Its viewers can watch an unlisted clip, "
    "but not a private one.",
    "Change the clip's privacy or its playlist, if that is not what you want.",
)
READ_BACK_FAILED = warning(
    "read_back_failed",
    "The clip could not be checked after its upload ({reason}).",
    "Look at it in YouTube Studio.",
)
THUMBNAIL_FAILED = error("thumbnail_failed", "The thumbnail could not be set ({reason}).", _BY_HAND)
PLAYLIST_FAILED = error("playlist_failed", "The clip could not be put in its playlist ({reason}).", _BY_HAND)
CAPTIONS_FAILED = error("captions_failed", "The captions could not be added ({reason}).", _BY_HAND)
COMMENT_FAILED = error("comment_failed", "The first comment could not be posted ({reason}).", _BY_HAND)
COMMENT_WAITS = warning(
    "comment_waits", "The first comment can be posted only once the clip is published.", GOES_ON
)
