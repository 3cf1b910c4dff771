"""Whether a clip and its playlist agree on who may see them."""

from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.clips.product import Playlist
from clipferry.domain.problems import Problem, steps

_AUDIENCE = {Privacy.PRIVATE: 0, Privacy.UNLISTED: 1, Privacy.PUBLIC: 2}


def final_privacy(metadata: Metadata) -> Privacy:
    """Who sees the clip once its publish time has come."""
    return Privacy.PUBLIC if metadata.publish_at else metadata.privacy


def privacy_mismatch(metadata: Metadata, playlist: Playlist, privacy: Privacy | None) -> Problem | None:
    """`privacy` is the playlist's, or None where that is not known."""
    of_clip = final_privacy(metadata)
    if privacy is None or privacy is of_clip:
        return None
    is_hidden = _AUDIENCE[privacy] < _AUDIENCE[of_clip]
    return (steps.PLAYLIST_LESS_VISIBLE if is_hidden else steps.PLAYLIST_MORE_VISIBLE)(playlist=str(playlist))
