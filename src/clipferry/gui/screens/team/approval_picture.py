"""The picture of the clip in view: the thumbnail that would be published, or else one of its frames."""

from clipferry.domain.clips.clip import Kind
from clipferry.features.team.model import Submission
from clipferry.media import thumbnails
from clipferry.media.frames import frame

_WIDTH = 640


def make_picture(clip: Submission) -> bytes:
    if (choice := clip.extras.thumbnail) is None:
        return frame(clip.file, clip.duration_s / 2, _WIDTH)
    if choice.picture:
        choice = choice.model_copy(update={"picture": clip.file.parent / choice.picture})
    kind = thumbnails.kind_on_youtube(clip.file, Kind.VIDEO)
    return thumbnails.make(clip.file, clip.duration_s, choice, clip.offer, kind).jpeg
